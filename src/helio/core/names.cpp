#include "helio/core/names.hpp"

#include <algorithm>
#include <bit>

namespace helio {
namespace {

std::uint32_t short_hash(std::string_view characters) {
  return static_cast<std::uint32_t>(hash_text(characters));
}

}  // namespace

void describe(Description<Name>& type) {
  type.field("number", &Name::number);
}

std::size_t NameTable::bucket_for(std::string_view characters, std::uint32_t hash) const {
  const std::size_t mask = buckets_.size() - 1;
  std::size_t place = hash & mask;
  while (buckets_[place].number != 0 &&
         (buckets_[place].hash != hash || (*this)[{buckets_[place].number}] != characters)) {
    place = (place + 1) & mask;
  }
  return place;
}

Name NameTable::intern(std::string_view characters) {
  if (characters.empty()) {
    return {};
  }
  make_buckets(size() + 1);
  const std::uint32_t hash = short_hash(characters);
  Bucket& bucket = buckets_[bucket_for(characters, hash)];
  if (bucket.number == 0) {
    if (free_.empty()) {
      free_.push_back(static_cast<std::int32_t>(entries_.size()));
      entries_.emplace_back();
    }
    enter(characters, bucket, {hash, free_.back()});
    free_.pop_back();
  }
  ++entries_[bucket.number].uses;
  return {bucket.number};
}

void NameTable::expect(std::string_view characters) const {
  __builtin_prefetch(&buckets_[short_hash(characters) & (buckets_.size() - 1)]);
}

void NameTable::enter(std::string_view characters, Bucket& bucket, Bucket filled) {
  bucket = filled;
  Entry& entry = entries_[filled.number];
  entry.length = static_cast<std::uint32_t>(characters.size());
  entry.characters = static_cast<char*>(text_.take(entry.length));
  std::ranges::copy(characters, entry.characters);
}

void NameTable::release(Name name) {
  HELIO_ASSERT(contains(name), "a name was released too often");
  Entry& entry = entries_[name.number];
  if (name == Name() || --entry.uses != 0) {
    return;
  }
  // Later buckets move back into the hole, unless that would put them before their own place.
  const std::size_t mask = buckets_.size() - 1;
  std::size_t hole = bucket_for((*this)[name], short_hash((*this)[name]));
  for (std::size_t next = (hole + 1) & mask; buckets_[next].number != 0; next = (next + 1) & mask) {
    if (((next - buckets_[next].hash) & mask) >= ((next - hole) & mask)) {
      buckets_[std::exchange(hole, next)] = buckets_[next];
    }
  }
  buckets_[hole] = {};
  text_.give_back(entry.characters, entry.length);
  entry = {};
  free_.push_back(name.number);
}

std::optional<Name> NameTable::find(std::string_view characters) const {
  const Name name{buckets_[bucket_for(characters, short_hash(characters))].number};
  return name != Name() || characters.empty() ? std::optional(name) : std::nullopt;
}

bool NameTable::contains(Name name) const {
  const auto number = static_cast<std::size_t>(name.number);
  return number == 0 || (number < entries_.size() && entries_[number].uses != 0);
}

void NameTable::make_room(std::size_t count) {
  if (const std::size_t wanted = size() + count + 1; wanted > entries_.capacity()) {
    entries_.reserve(std::max(wanted, 2 * entries_.capacity()));
  }
  make_buckets(size() + count);
}

void NameTable::make_buckets(std::size_t count) {
  if (4 * count <= 3 * buckets_.size()) {
    return;
  }
  const std::vector<Bucket> old =
      std::exchange(buckets_, std::vector<Bucket>(std::bit_ceil(count + count / 3 + 1)));
  for (const Bucket bucket : old) {
    if (bucket.number != 0) {
      buckets_[bucket_for((*this)[{bucket.number}], bucket.hash)] = bucket;
    }
  }
}

void NameTable::save(ByteWriter& out) const {
  out.write_count(entries_.size() - 1);
  for (const Entry& entry : std::span(entries_).subspan(1)) {
    out.write_count(entry.uses);
    out.write_text({entry.characters, entry.length});
  }
  for (const std::int32_t number : free_) {
    out.write(number);
  }
}

void NameTable::restore(ByteReader& in) {
  clear();
  entries_.resize(in.read_count() + 1);
  make_buckets(entries_.size());
  std::vector<bool> unused(entries_.size());
  for (std::size_t number = 1; number < entries_.size(); ++number) {
    const auto uses = static_cast<std::uint32_t>(in.read_number());
    const std::string_view characters = in.read_text();
    const std::uint32_t hash = short_hash(characters);
    Bucket& bucket = buckets_[bucket_for(characters, hash)];
    if (uses != 0 && !characters.empty() && bucket.number == 0) {
      enter(characters, bucket, {hash, static_cast<std::int32_t>(number)});
      entries_[number].uses = uses;
    } else {
      unused[number] = true;
    }
  }
  for (auto left = std::ranges::count(unused, true); left > 0 && in.ok(); --left) {
    const auto number = in.read<std::uint32_t>();
    if (number >= unused.size() || !unused[number]) {
      in.reject();
      break;
    }
    unused[number] = false;
    free_.push_back(static_cast<std::int32_t>(number));
  }
}

void NameTable::clear() {
  for (const Entry& entry : entries_) {
    if (entry.length != 0) {
      text_.give_back(entry.characters, entry.length);
    }
  }
  entries_.assign(1, {});
  free_.clear();
  std::ranges::fill(buckets_, Bucket());
}

}  // namespace helio
