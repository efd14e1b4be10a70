#pragma once

#include "helio/ecs/query.hpp"
#include "tests/support/support.hpp"

namespace helio::testing {

struct Count {
  std::int64_t value = 0;
};

/// It owns memory once it is long.
struct Label {
  std::string value;
};

struct Frozen {};

struct Leader {
  Entity entity;
};

inline void describe(Description<Count>& type) {
  type.field("value", &Count::value);
}

inline void describe(Description<Label>& type) {
  type.field("value", &Label::value);
}

inline void describe(Description<Frozen>& /*type*/) {}

inline void describe(Description<Leader>& type) {
  type.field("entity", &Leader::entity);
}

inline auto all_types() {
  return std::array{&type_of<Count>(), &type_of<Label>(), &type_of<Frozen>(), &type_of<Leader>()};
}

inline Bytes saved(const World& world) {
  ByteWriter out;
  world.save(out);
  return out.take();
}

inline bool restore(World& world, ByteSpan bytes) {
  ByteReader in(bytes);
  world.restore(in);
  return in.finished();
}

}  // namespace helio::testing
