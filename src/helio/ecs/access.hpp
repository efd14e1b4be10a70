// What a piece of work says that it touches. The schedule relies on that to run things side by
// side, so the world holds each to its word: a write that was not declared is a bug, and is caught.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "helio/core/type.hpp"

namespace helio {

struct AccessedType {
  std::uint64_t id;  ///< Its `type_id`.
  std::string_view name;
};

using AccessList = std::vector<AccessedType>;

/// Any types, described or not: components, resources, a module's class.
template <class... Types>
AccessList access() {
  return {{type_id<Types>, detail::unqualified_name<Types>()}...};
}

/// While it lives, the calling thread writes only these components, and makes no structural change.
class WritePermit {
 public:
  /// With no `writes` at all, as opposed to an empty list, it permits everything.
  WritePermit(std::string_view holder, const AccessList* writes)
      : holder_(holder),
        writes_(writes),
        outer_(std::exchange(current, writes != nullptr ? this : nullptr)) {}
  WritePermit(const WritePermit&) = delete;
  WritePermit& operator=(const WritePermit&) = delete;
  ~WritePermit() { current = outer_; }

  static void expect_write(const Type& component) {
    if (current != nullptr) [[unlikely]] {
      current->check(&component);
    }
  }
  static void expect_structural_change() {
    if (current != nullptr) [[unlikely]] {
      current->check(nullptr);
    }
  }

 private:
  void check(const Type* component) const;

  static inline constinit thread_local const WritePermit* current = nullptr;

  std::string_view holder_;
  const AccessList* writes_;
  const WritePermit* outer_;
};

}  // namespace helio
