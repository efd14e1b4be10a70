// Interned names. Equal texts share one copy and one number, so a name takes four bytes and is
// compared as an integer. Each use is counted, and a text goes when its last user lets go, so
// names that are made up during play do not pile up. The same calls give the same numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "helio/core/pool.hpp"
#include "helio/core/type.hpp"

namespace helio {

/// It means something only with its `NameTable`. The default one is the empty text.
struct Name {
  std::int32_t number = 0;

  bool operator==(const Name&) const = default;
};

void describe(Description<Name>& type);

class NameTable {
 public:
  NameTable() = default;
  NameTable(const NameTable&) = delete;
  NameTable& operator=(const NameTable&) = delete;
  ~NameTable() { clear(); }

  /// Counts one more use, which the caller ends with `release`. O(length).
  Name intern(std::string_view characters);
  void release(Name name);
  /// Says that this text will soon be interned, which in a large table hides the wait for memory.
  void expect(std::string_view characters) const;
  /// Counts no use. Nothing if no one uses this text. O(length).
  [[nodiscard]] std::optional<Name> find(std::string_view characters) const;

  /// Lasts until the name's last `release`. O(1).
  [[nodiscard]] std::string_view operator[](Name name) const {
    const Entry& entry = entries_[name.number];
    return {entry.characters, entry.length};
  }
  /// Whether the number is one that is in use.
  [[nodiscard]] bool contains(Name name) const;
  /// Of the texts in use, without the empty one.
  [[nodiscard]] std::size_t size() const { return entries_.size() - 1 - free_.size(); }
  /// For this many more texts.
  void make_room(std::size_t count);

  void save(ByteWriter& out) const;
  void restore(ByteReader& in);

 private:
  struct Entry {
    char* characters = nullptr;
    std::uint32_t length = 0;
    std::uint32_t uses = 0;
  };

  struct Bucket {
    std::uint32_t hash = 0;
    std::int32_t number = 0;  ///< Zero in an empty bucket.
  };

  /// The bucket that has this text, or the empty one where it would go.
  [[nodiscard]] std::size_t bucket_for(std::string_view characters, std::uint32_t hash) const;
  void enter(std::string_view characters, Bucket& bucket, Bucket filled);
  void make_buckets(std::size_t count);
  void clear();

  BlockPool text_;
  std::vector<Entry> entries_ = std::vector<Entry>(1);
  std::vector<std::int32_t> free_;
  /// Open addressing. Their number is a power of two, and at most three quarters are full.
  std::vector<Bucket> buckets_ = std::vector<Bucket>(16);
};

}  // namespace helio
