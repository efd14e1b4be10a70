#include "helio/audio/bus_layout.hpp"

#include <algorithm>
#include <ranges>

#include "helio/core/convert.hpp"
#include "helio/core/graph.hpp"
#include "helio/core/json.hpp"
#include "helio/core/serialize.hpp"

namespace helio {
namespace {

constexpr std::string_view layout_magic = "helio.mixer 1";
constexpr FieldOptions any_gain{.min = 0, .max = 100};

template <class T>
void describe_bus_levels(Description<T>& type) {
  constexpr FieldOptions cut_off{.min = 0, .max = 20'000, .unit = "Hz"};
  type.field("volume", &T::volume, "Multiplies the samples.", any_gain)
      .field("pan", &T::pan, "From -1, only the left, to 1, only the right.", {.min = -1, .max = 1})
      .field("low_pass", &T::low_pass, "Cuts what is above this many Hz; 0 is off.", cut_off)
      .field("high_pass", &T::high_pass, "Cuts what is below this many Hz; 0 is off.", cut_off)
      .field("mute", &T::mute, "Whether it is silent, with its sends.")
      .field("solo", &T::solo, "While any bus has this, only the ways through those stay open.")
      .field("paused", &T::paused, "Whether its voices, and those of its buses, stand still.");
}

template <class T>
void describe_ducking(Description<T>& type) {
  constexpr FieldOptions seconds{.min = 0.001, .max = 60};
  type.field("by", &T::by)
      .field("to", &T::to, {}, {.min = 0, .max = 1})
      .field("threshold", &T::threshold, {}, {.min = 0.0001, .max = 100})
      .field("attack", &T::attack, {}, seconds)
      .field("release", &T::release, {}, seconds);
}

template <class T>
void describe_layout(Description<T>& type) {
  type.field("buses", &T::buses)
      .field("ceiling", &T::ceiling, {}, {.min = 0.01, .max = 1})
      .field("buffer_frames", &T::buffer_frames, {},
             {.min = least_buffer_frames, .max = most_buffer_frames});
}

// The same as the file has them, with names in place of numbers.
struct WrittenDucking : Ducking {
  Value by;
};

struct WrittenBus : BusLevels {
  Value output;
  Value sends;
  std::optional<WrittenDucking> duck;
  std::optional<ReverbSettings> reverb;
};

struct WrittenLayout {
  Value buses;
  float ceiling = BusLayout().ceiling;
  std::int32_t buffer_frames = BusLayout().buffer_frames;
};

void describe(Description<WrittenDucking>& type) {
  describe_ducking(type);
}

void describe(Description<WrittenBus>& type) {
  describe_bus_levels(type);
  type.field("output", &WrittenBus::output)
      .field("sends", &WrittenBus::sends)
      .field("duck", &WrittenBus::duck)
      .field("reverb", &WrittenBus::reverb);
}

void describe(Description<WrittenLayout>& type) {
  describe_layout(type);
}

Result<std::span<const Value::Member>> by_bus_name(const Value& object, std::string_view key) {
  const Value* const value = object.find(key);
  if (value != nullptr && value->as<Value::Object>() == nullptr) {
    return fail_at({}, value->place, "{}: expected an object with buses' names as keys, not {}",
                   key, value->describe());
  }
  return value != nullptr ? value->members() : std::span<const Value::Member>();
}

Result<std::int32_t> find_at(const BusLayout& layout, std::string_view name, Place place) {
  const Result<std::int32_t> found = layout.find(name);
  return found ? found : fail_at({}, place, "{}", found.error().message);
}

Result<std::int32_t> find_written(const BusLayout& layout, const Value& name,
                                  std::string_view label) {
  return find_at(layout, HELIO_TRY(from_value<std::string>(name, label)), name.place);
}

Status read_bus(BusLayout& layout, const Value::Member& member) {
  const auto& [name, value, place] = member;
  const WrittenBus written = HELIO_TRY(from_value<WrittenBus>(value, name));
  BusData& bus = layout.buses[*layout.find(name)];
  bus.levels = static_cast<const BusLevels&>(written);
  bus.reverb = written.reverb;
  if (const Value* const output = value.find("output")) {
    bus.outputs = {{HELIO_TRY(find_written(layout, *output, "output"))}};
  }
  for (const auto& [to, gain, where] : HELIO_TRY(by_bus_name(value, "sends"))) {
    BusSend send{HELIO_TRY(find_at(layout, to, where)), HELIO_TRY(from_value<float>(gain, to))};
    if (const Status fits = accept_numbers(type_of<float>(), &send.gain, any_gain); !fits) {
      return fail_at({}, gain.place, "{}: {}", to, fits.error().message);
    }
    bus.outputs.push_back(send);
  }
  if (written.duck) {
    const Value& duck = *value.find("duck");
    if (duck.find("by") == nullptr) {
      return fail_at({}, duck.place, R"(duck: "by" is missing; it names the bus to make way for)");
    }
    bus.ducking = static_cast<const Ducking&>(*written.duck);
    bus.ducking->by = HELIO_TRY(find_written(layout, *duck.find("by"), "by"));
  }
  return {};
}

std::vector<Edge> edges_of(const BusLayout& layout) {
  std::vector<Edge> edges;
  for (std::size_t index = 0; const BusData& bus : layout.buses) {
    for (const BusSend& output : bus.outputs) {
      edges.emplace_back(index, output.to);
    }
    if (bus.ducking) {
      edges.emplace_back(bus.ducking->by, index);
    }
    ++index;
  }
  return edges;
}

/// Every bus but the master has an output, so one for the master makes a cycle too.
Status put_in_order(BusLayout& layout, const Value& document) {
  const auto order = topological_order(layout.buses.size(), edges_of(layout));
  if (!order) {
    const auto name = [&](std::size_t bus) { return layout.buses[bus].name; };
    Place place;
    for (const std::size_t bus : order.error().nodes) {
      const Value* const written = document.find("buses")->find(name(bus));
      place = written != nullptr ? written->place : place;
    }
    return fail_at({}, place,
                   "these buses form a cycle, in which each is fed or ducked by the "
                   "next: {}",
                   order.error().describe(name));
  }
  const auto renumber = [&](std::int32_t& bus) {
    bus = static_cast<std::int32_t>(std::ranges::find(*order, std::size_t(bus)) - order->begin());
  };
  std::vector<BusData> sorted;
  for (const std::size_t index : *order) {
    BusData& bus = sorted.emplace_back(std::move(layout.buses[index]));
    for (BusSend& output : bus.outputs) {
      renumber(output.to);
    }
    if (bus.ducking) {
      renumber(bus.ducking->by);
    }
  }
  layout.buses = std::move(sorted);
  return {};
}

bool is_mixable(const BusLayout& layout) {
  const std::size_t count = layout.buses.size();
  const auto goes_forwards = [&](const Edge& edge) {
    return edge.before < edge.after && edge.after < count;
  };
  return count <= max_buses && layout.find(bus_name::music) && layout.find(bus_name::effects) &&
         layout.buses.back().name == bus_name::master &&
         std::ranges::all_of(edges_of(layout), goes_forwards);
}

}  // namespace

void describe(Description<BusLevels>& type) {
  describe_bus_levels(type);
}

void describe(Description<BusSend>& type) {
  type.field("to", &BusSend::to).field("gain", &BusSend::gain);
}

void describe(Description<Ducking>& type) {
  describe_ducking(type);
}

void describe(Description<ReverbSettings>& type) {
  type.field("decay", &ReverbSettings::decay, {}, {.min = 0.1, .max = 30})
      .field("damping", &ReverbSettings::damping, {}, {.min = 0, .max = 0.95})
      .field("wet", &ReverbSettings::wet, {}, any_gain)
      .field("dry", &ReverbSettings::dry, {}, any_gain);
}

void describe(Description<BusData>& type) {
  type.field("name", &BusData::name)
      .field("levels", &BusData::levels)
      .field("outputs", &BusData::outputs)
      .field("ducking", &BusData::ducking)
      .field("reverb", &BusData::reverb);
}

void describe(Description<BusLayout>& type) {
  describe_layout(type);
}

Result<std::int32_t> BusLayout::find(std::string_view name) const {
  if (const auto bus = std::ranges::find(buses, name, &BusData::name); bus != buses.end()) {
    return bus - buses.begin();
  }
  const std::vector<std::string_view> names(std::from_range,
                                            std::views::transform(buses, &BusData::name));
  return fail("there is no bus \"{}\"{}", name, suggest(name, names));
}

BusLayout default_bus_layout() {
  return {{{std::string(bus_name::effects), {}, {{2}}},
           {std::string(bus_name::music), {}, {{2}}},
           {std::string(bus_name::master)}}};
}

Result<BusLayout> read_bus_layout(Value document) {
  HELIO_TRY(take_format(document, "helio.mixer", 1));
  const WrittenLayout written = HELIO_TRY(from_value<WrittenLayout>(document));
  BusLayout layout{default_bus_layout().buses, written.ceiling, written.buffer_frames};
  const std::span<const Value::Member> buses = HELIO_TRY(by_bus_name(document, "buses"));
  for (const auto& [name, value, place] : buses) {
    if (name.empty()) {
      return fail_at({}, place, "a bus needs a name");
    }
    if (!layout.find(name)) {
      layout.buses.push_back({name, {}, {{*layout.find(bus_name::master)}}});
    }
    if (layout.buses.size() > max_buses) {
      return fail_at({}, place, "there may be up to {} buses", max_buses);
    }
  }
  for (const Value::Member& bus : buses) {
    HELIO_TRY(read_bus(layout, bus));
  }
  HELIO_TRY(put_in_order(layout, document));
  return layout;
}

Bytes encode_bus_layout(const BusLayout& layout) {
  ByteWriter out;
  out.write_text(layout_magic);
  write_binary(layout, out);
  return out.take();
}

Result<BusLayout> decode_bus_layout(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == layout_magic;
  auto layout = read_binary<BusLayout>(in);
  if (!recognised || !in.finished() || !is_mixable(layout)) {
    return fail("this is not a cooked mixer");
  }
  return layout;
}

}  // namespace helio
