#include "helio/audio/buses.hpp"

#include "helio/core/convert.hpp"
#include "helio/core/serialize.hpp"

namespace helio {
namespace {

/// A handle holds 24 bits and 32.
Entity key_of(std::string_view name) {
  const std::uint64_t hash = hash_text(name);
  return {static_cast<std::uint32_t>(hash >> 40), static_cast<std::uint32_t>(hash)};
}

}  // namespace

Result<BusLayout> load_bus_layout(AssetStore& assets) {
  const AssetRecord* const record = assets.catalog().find(mixer_path);
  return record != nullptr ? assets.load(record->guid, asset_type::mixer, decode_bus_layout)
                           : default_bus_layout();
}

void Buses::declare(Registry& registry) {
  registry.function("audio", "bus", "A bus of the mixer, whose fields can be set.", {"name"},
                    [this](const std::string& name) -> Result<Bus> {
                      HELIO_TRY(layout_.find(name));
                      return Bus{key_of(name)};
                    });
  const auto expose = [&]<class T>(const Field& field, std::type_identity<T> /*tag*/) {
    registry.property(
        "Bus", field.name, field.doc,
        [this, &field](Bus bus) -> Result<T> {
          return *static_cast<T*>(field.in(HELIO_TRY(levels_of(bus))));
        },
        [this, &field](Bus bus, T value) -> Status {
          HELIO_TRY(accept_numbers(*field.type, &value, field.options));
          *static_cast<T*>(field.in(HELIO_TRY(levels_of(bus)))) = value;
          return {};
        });
  };
  for (const Field& field : type_of<BusLevels>().fields) {
    field.type->kind == Kind::Bool ? expose(field, std::type_identity<bool>())
                                   : expose(field, std::type_identity<float>());
  }
}

Result<BusLevels*> Buses::levels_of(Bus bus) {
  const auto found = std::ranges::find_if(
      layout_.buses, [&](const BusData& each) { return key_of(each.name) == bus.key; });
  if (found == layout_.buses.end()) {
    return fail("the bus is no longer in {}", mixer_path);
  }
  return &levels_[found - layout_.buses.begin()];
}

void Buses::take(BusLayout layout) {
  std::vector<BusLevels> levels;
  for (const BusData& bus : layout.buses) {
    BusLevels& level = levels.emplace_back(bus.levels);
    const Result<std::int32_t> old = layout_.find(bus.name);
    for (const Field& field : type_of<BusLevels>().fields) {
      if (old && std::memcmp(field.in(&layout_.buses[*old].levels), field.in(&bus.levels),
                             field.type->size) == 0) {
        field.type->assign(field.in(&level), field.in(&levels_[*old]));
      }
    }
  }
  layout_ = std::move(layout);
  levels_ = std::move(levels);
  ++edition_;
}

bool Buses::paused(std::int32_t bus) const {
  const std::vector<BusSend>& outputs = layout_.buses[bus].outputs;
  return levels_[bus].paused || (!outputs.empty() && paused(outputs.front().to));
}

void Buses::save(ByteWriter& out) const {
  write_binary(levels_, out);
}

Status Buses::restore(ByteReader& in) {
  auto levels = read_binary<std::vector<BusLevels>>(in);
  if (levels.size() != levels_.size()) {
    return fail("the snapshot has other buses than {}", mixer_path);
  }
  levels_ = std::move(levels);
  return {};
}

}  // namespace helio
