// Keeps an asset, and all that it needs, in memory; and is the request that loads them.
#pragma once

#include <cstdint>
#include <utility>

namespace helio {
namespace detail {
class Residency;
struct Hold;
}  // namespace detail

/// Which part of a request is meant. A form that no module makes is always ready.
enum class Needed : std::uint8_t {
  ToSimulate,  ///< All but `Form::Drawn`.
  ToShow,      ///< All.
};

/// Dropping it cancels what has not been read yet. It must not outlive its store.
class AssetRef {
 public:
  AssetRef() = default;
  AssetRef(AssetRef&& other) noexcept { *this = std::move(other); }
  /// What it held is let go of when `other` ends, so what both need is never released.
  AssetRef& operator=(AssetRef&& other) noexcept {
    std::swap(residency_, other.residency_);
    std::swap(hold_, other.hold_);
    return *this;
  }
  ~AssetRef();

  explicit operator bool() const { return hold_ != nullptr; }

  // These depend on the disk, so the simulation may use them only through the journal. An empty
  // reference is ready.
  /// Whether each asset has arrived or failed. O(1), amortised.
  [[nodiscard]] bool ready(Needed part = Needed::ToShow) const;
  /// By cooked bytes. It never goes back, and is exactly 1 if and only if all is ready. O(assets).
  [[nodiscard]] double progress(Needed part = Needed::ToShow) const;

  /// Blocks the main thread until it is ready. Its loads go first, and pass the frame's budget.
  void wait(Needed part = Needed::ToShow) const;
  /// Whether any asset has failed. O(assets).
  [[nodiscard]] bool failed(Needed part = Needed::ToShow) const;
  /// The size of all its cooked files, by the catalog: the same with any devices. O(assets).
  [[nodiscard]] std::uint64_t cooked_bytes() const;
  /// Lower goes first. O(log requests).
  void set_priority(float priority) const;

 private:
  friend class detail::Residency;
  AssetRef(detail::Residency& residency, detail::Hold& hold)
      : residency_(&residency), hold_(&hold) {}

  detail::Residency* residency_ = nullptr;
  detail::Hold* hold_ = nullptr;
};

}  // namespace helio
