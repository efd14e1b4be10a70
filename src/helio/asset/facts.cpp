#include "helio/asset/facts.hpp"

namespace helio {

bool AssetFacts::operator==(const AssetFacts& other) const {
  return std::tie(size, needs, level_bytes, bounds.min, bounds.max) ==
         std::tie(other.size, other.needs, other.level_bytes, other.bounds.min, other.bounds.max);
}

void write_facts(const AssetFacts& facts, ByteWriter& out) {
  out.write_count(facts.size);
  out.write(facts.needs.has_value());
  if (facts.needs) {
    out.write_count(facts.needs->size());
    for (const Need& need : *facts.needs) {
      out.write(need.asset);
      out.write(need.form);
    }
  }
  out.write_count(facts.level_bytes.size());
  for (const std::uint64_t bytes : facts.level_bytes) {
    out.write_count(bytes);
  }
  out.write(!facts.bounds.empty());
  if (!facts.bounds.empty()) {
    out.write(facts.bounds);
  }
}

AssetFacts read_facts(ByteReader& in) {
  // Far beyond any real size, and low enough that sums of sizes cannot overflow.
  constexpr std::uint64_t most_bytes = std::uint64_t{1} << 36;
  const auto read_size = [&] {
    const std::uint64_t bytes = in.read_number();
    if (bytes > most_bytes) {
      in.reject();
    }
    return bytes;
  };
  AssetFacts facts{.size = read_size()};
  if (in.read<std::uint8_t>() != 0) {
    facts.needs.emplace(in.read_count(sizeof(Guid) + 1));
    for (Need& need : *facts.needs) {
      need = {in.read<Guid>(), in.read<Form>()};
      if (need.form > Form::Usual) {
        in.reject();
      }
    }
  }
  facts.level_bytes.resize(in.read_count());
  std::ranges::generate(facts.level_bytes, read_size);
  if (in.read<std::uint8_t>() != 0) {
    facts.bounds = in.read<Box>();
  }
  return facts;
}

}  // namespace helio
