// A clip file is JSON: events, and tracks of components' fields, over the joints of a model's clip.
#include <algorithm>

#include "helio/anim/properties.hpp"
#include "helio/cook/animations/written.hpp"
#include "helio/core/json.hpp"
#include "helio/core/serialize.hpp"

namespace helio::cooking {
namespace {

constexpr FieldOptions clip_time{.min = 0, .max = 1e6};

class ClipReader {
 public:
  explicit ClipReader(Import& import) : import_(import) {}

  Status run() && {
    Value document = HELIO_TRY(parse_json(as_text(import_.source()), {}));
    HELIO_TRY(take_format(document, "helio.clip", 1));
    constexpr auto keys = std::to_array<std::string_view>({"from", "length", "events", "tracks"});
    HELIO_TRY(expect_keys(document, "a clip", keys));
    if (const Value* const from = document.find("from")) {
      HELIO_TRY(read_joints(*from));
    }
    HELIO_TRY(read_optional(document, "length", clip_.duration, clip_time));
    has_length_ = document.find("from") != nullptr || document.find("length") != nullptr;
    for (const Value& written : HELIO_TRY(list_in(document, "events"))) {
      HELIO_TRY(required(written, "name"));
      ClipEvent event = HELIO_TRY(from_value<ClipEvent>(written, "events"));
      event.time = HELIO_TRY(within_length(event.time, written.place));
      clip_.timeline.events.push_back(std::move(event));
    }
    std::ranges::stable_sort(clip_.timeline.events, {}, &ClipEvent::time);
    for (const Value& written : HELIO_TRY(list_in(document, "tracks"))) {
      clip_.timeline.tracks.push_back(HELIO_TRY(read_track(written)));
    }
    return import_.emit({}, asset_type::animation, encode_clip(clip_), dependencies_, needs_);
  }

 private:
  Status read_joints(const Value& from) {
    const Guid source = HELIO_TRY(read_reference(import_, from, "from", asset_type::animation));
    if (!import_.path_for_error(source).contains('#')) {
      return fail_at({}, from.place, "from: expected a model's clip, as in x.glb#animation/Run");
    }
    dependencies_.insert(source);
    joints_ = HELIO_TRY(at_place(from.place, import_.read_cooked(source)));
    clip_ = HELIO_TRY(decode_clip(joints_));
    return {};
  }

  /// A time that is the length but for its last digits is the length.
  Result<float> within_length(float time, Place place) {
    constexpr float rounding = 0.005F;
    if (!has_length_) {
      clip_.duration = std::max(clip_.duration, time);
    } else if (time > clip_.duration + rounding) {
      return fail_at({}, place, "{} is after the clip's end, at {}", time, clip_.duration);
    }
    return std::min(time, clip_.duration);
  }

  Result<PropertyTrack> read_track(const Value& written) {
    constexpr auto keys = std::to_array<std::string_view>({"node", "property", "curve", "keys"});
    HELIO_TRY(expect_keys(written, "a track", keys));
    const Value& property = *HELIO_TRY(required(written, "property"));
    PropertyTrack track{.property = HELIO_TRY(from_value<std::string>(property, "property"))};
    const DrivenField driven =
        HELIO_TRY(at_place(property.place, DrivenField::find(import_.registry(), track.property)));
    HELIO_TRY(read_optional(written, "node", track.node));
    HELIO_TRY(read_optional(written, "curve", track.curve));
    for (const Value& key : HELIO_TRY(list_in(written, "keys"))) {
      PropertyKey next = HELIO_TRY(read_key(key, track, driven));
      if (!track.keys.empty() && next.time < track.keys.back().time) {
        return fail_at({}, key.place, "keys must be in order of time");
      }
      track.keys.push_back(std::move(next));
    }
    if (track.keys.empty()) {
      return fail_at({}, written.place, "a track needs \"keys\"");
    }
    return track;
  }

  Result<PropertyKey> read_key(const Value& written, const PropertyTrack& track,
                               const DrivenField& driven) {
    const std::span<const Value> parts = written.elements();
    const bool sloped = parts.size() == 4 && track.curve == TrackCurve::Cubic && driven.width() > 0;
    if (parts.size() != 2 && !sloped) {
      return fail_at(
          {}, written.place,
          "a key is [time, value]; a cubic one may be [time, value, slope in, slope out]");
    }
    PropertyKey key{HELIO_TRY(from_value<float>(parts[0], "time"))};
    HELIO_TRY(at_place(parts[0].place, accept_numbers(type_of<float>(), &key.time, clip_time)));
    key.time = HELIO_TRY(within_length(key.time, written.place));
    // It is read as a field of its component, which holds it to that field's range and asset type.
    Instance component(*driven.component);
    Value given = parts[1];
    if (!driven.component->transparent) {
      given = Value::Object{{std::string(driven.field->name), parts[1], parts[1].place}};
    }
    HELIO_TRY(from_value(component.type(), component.data(), given, component.type().name,
                         references_, {.partial = true}));
    const void* const value = driven.field->in(component.data());
    if (driven.width() == 0) {
      ByteWriter out;
      write_binary(*driven.field->type, value, out);
      key.encoded = as_text(out.bytes());
      return key;
    }
    Vec4 numbers = driven.read(value);
    const bool flips = driven.is_rotation() && !sloped && !track.keys.empty() &&
                       glm::dot(numbers, std::bit_cast<Vec4>(track.keys.back().value)) < 0;
    numbers *= flips ? -1 : 1;
    key.value = std::bit_cast<PropertyKey::Numbers>(numbers);
    if (sloped) {
      key.slope_in = HELIO_TRY(read_slope(parts[2], driven.width()));
      key.slope_out = HELIO_TRY(read_slope(parts[3], driven.width()));
    }
    return key;
  }

  static Result<PropertyKey::Numbers> read_slope(const Value& written, int width) {
    const std::span<const Value> parts = width == 1 ? std::span(&written, 1) : written.elements();
    if (std::ssize(parts) != width) {
      return fail_at({}, written.place, "this slope must have {} numbers", width);
    }
    PropertyKey::Numbers slope{};
    for (std::size_t index = 0; index < parts.size(); ++index) {
      slope[index] = HELIO_TRY(from_value<float>(parts[index], "slope"));
    }
    return slope;
  }

  Import& import_;
  Bytes joints_;  ///< What `clip_` points into.
  ClipData clip_;
  bool has_length_ = false;
  std::set<Guid> dependencies_;
  std::vector<Need> needs_;
  ReferenceReader references_{
      .asset = [this](Guid guid, std::string_view path, std::string_view type) -> Result<Guid> {
        const Guid asset = HELIO_TRY(import_.resolve_own({guid, path, type})).guid;
        if (dependencies_.insert(asset).second) {
          needs_.push_back({asset});
        }
        return asset;
      }};
};

}  // namespace

Importer clip_importer(const Registry& registry) {
  return {.type = asset_type::animation,
          .matches = {".clip"},
          .version = text("1 {} {} {}", registry.fingerprint(), fingerprint(type_of<Timeline>()),
                          hash_bytes(encode_clip({}))),
          .stage = Stage::Materials,
          .run = [](Import& import) { return ClipReader(import).run(); }};
}

}  // namespace helio::cooking
