// Checksums would stop nearly every input at the door, so these are made right first.
#include "fuzz/targets.hpp"
#include "helio/anim/clip_data.hpp"
#include "helio/anim/machine_data.hpp"
#include "helio/asset/catalog.hpp"
#include "helio/asset/cooked_file.hpp"
#include "helio/asset/mounts.hpp"
#include "helio/asset/table_data.hpp"
#include "helio/audio/bus_layout.hpp"
#include "helio/audio/sound_data.hpp"
#include "helio/cook/detail/sealed.hpp"
#include "helio/cook/team/entries.hpp"
#include "helio/nav/tile_data.hpp"
#include "helio/scene/material_asset.hpp"
#include "helio/scene/model_data.hpp"
#include "helio/scene/scene_data.hpp"
#include "helio/scene/shader_asset.hpp"
#include "helio/scene/skeleton_data.hpp"
#include "helio/scene/texture_data.hpp"
#include "helio/sim/recording.hpp"

namespace helio::fuzz {

bool decodes(std::string_view type, ByteSpan data) {
  using namespace asset_type;
  return (type == model && decode_model(data)) || (type == texture && decode_texture(data)) ||
         (type == skeleton && decode_skeleton(data)) || (type == animation && decode_clip(data)) ||
         (type == asset_type::material && decode_material(data)) ||
         (type == asset_type::shader && decode_shader(data)) ||
         (type == asset_type::animator && decode_machine(data)) ||
         (type == navigation && decode_patch(data)) || (type == table && decode_table(data)) ||
         (type == asset_type::sound && decode_sound(data)) ||
         (type == asset_type::mixer && decode_bus_layout(data)) ||
         (type == asset_type::scene && decode_scene(data, components()));
}

void recording(ByteSpan input) {
  constexpr std::size_t header_size = 12;
  ByteWriter out;
  ByteReader in(input);
  const auto copy = [&](ByteSpan bytes) { out.write_raw(bytes.data(), bytes.size()); };
  copy(in.take(header_size));
  while (in.ok() && in.remaining() > 0) {
    const ByteSpan rest = input.last(in.remaining());
    in.take(1);
    in.take(in.read<std::uint32_t>());
    const ByteSpan chunk = in.ok() ? rest.first(rest.size() - in.remaining()) : rest;
    copy(chunk);
    out.write(hash_bytes(chunk));
    in.take(sizeof(std::uint64_t));
  }
  std::ignore = decode_recording(out.bytes());
}

void cooked(ByteSpan input) {
  std::ignore = unwrap_cooked(input);
  std::ignore = Catalog::decode(input);
  if (is_cooked_file(input) && input.size() >= cooked_header_size) {
    const std::string_view type = as_text(input).substr(16, max_asset_type_length);
    std::ignore = decodes(type.substr(0, type.find('\0')),
                          Bytes(std::from_range, input.subspan(cooked_header_size)));
    return;
  }
  const cooking::Inputs inputs;
  ByteWriter out;
  out.write_raw(input.data(), input.size());
  const Bytes sealed = cooking::seal(out, inputs.hash());
  std::ignore = cooking::decode_index(sealed, inputs);
  std::ignore = cooking::decode_result(sealed, inputs.hash());
}

void pack(ByteSpan input) {
  constexpr std::size_t checked_size = 32;
  ByteReader in(input);
  const ByteSpan checked = in.take(checked_size);
  in.take(sizeof(std::uint64_t));
  Bytes file(std::from_range, input);
  if (in.ok()) {
    const ByteSpan index = in.take(ByteReader(checked.last(8)).read<std::uint64_t>());
    const std::uint64_t checksum = hash_bytes(index, hash_bytes(checked));
    std::memcpy(&file[checked_size], &checksum, sizeof(checksum));
  }
  static const Result<TemporaryFolder> folder = TemporaryFolder::create();
  const Path path = folder.value().path() / "input.pack";
  HELIO_ASSERT(write_file(path, file, Durability::Cache), "the input cannot be written");

  const Result<Pack> opened = Pack::open(path);
  if (!opened) {
    return;
  }
  for (const PackEntry& entry : opened->entries()) {
    const Result<Bytes> bytes = opened->read(entry);
    HELIO_ASSERT(!bytes || (bytes->size() == entry.size && hash_bytes(*bytes) == entry.checksum),
                 "a pack gave other bytes than its index describes");
  }
  Mounts mounts;
  std::ignore = mounts.mount({&path, 1});
  const Catalog catalog = mounts.read_catalog().value_or(Catalog());
  for (const AssetRecord* const record : catalog.all()) {
    std::ignore = mounts.read_asset(*record);
  }
}

}  // namespace helio::fuzz
