#include <draco/compression/decode.h>
#include <draco/core/draco_version.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include "helio/cook/gltf/document.hpp"

namespace helio::gltf {
namespace {

/// The attribute's values as `T`, a point after another. Empty if one does not fit.
template <class T>
Bytes values_as(const draco::PointAttribute& attribute, std::uint32_t points, int width) {
  Bytes bytes(std::size_t{points} * width * sizeof(T));
  for (std::uint32_t point = 0; point < points; ++point) {
    std::array<T, 4> value{};
    if (!attribute.is_mapping_identity() && point >= attribute.indices_map_size()) {
      return {};
    }
    const draco::AttributeValueIndex index = attribute.mapped_index(draco::PointIndex(point));
    if (index.value() >= attribute.size() ||
        !attribute.ConvertValue(index, static_cast<std::int8_t>(width), value.data())) {
      return {};
    }
    std::memcpy(&bytes[std::size_t{point} * width * sizeof(T)], value.data(), width * sizeof(T));
  }
  return bytes;
}

Bytes values_for(const Accessor& accessor, const draco::PointAttribute& attribute,
                 std::uint32_t points) {
  return with_type(accessor.type(), [&]<class T>(T /*zero*/) {
    return values_as<T>(attribute, points, accessor.width());
  });
}

/// The faces and points that the decoder will make room for, which it takes on trust.
Result<std::uint64_t> elements_claimed(draco::DecoderBuffer buffer) {
  struct Header {
    std::array<char, 5> magic;
    std::uint8_t major, minor, kind, method, low_flags, high_flags;
  } header{};
  if (!buffer.Decode(&header) || std::string_view(header.magic) != "DRACO") {
    return fail("it does not start as Draco does");
  }
  if (header.major != 2 || header.minor != 2) {
    return fail("it is version {}.{} of Draco, and glTF has 2.2", header.major, header.minor);
  }
  buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));
  draco::GeometryMetadata metadata;
  std::uint8_t traversal = 0;
  std::array<std::uint32_t, 2> counts{};
  if (((header.high_flags << 8 & METADATA_FLAG_MASK) != 0 &&
       !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) ||
      (header.method == draco::MESH_EDGEBREAKER_ENCODING && !buffer.Decode(&traversal)) ||
      !draco::DecodeVarint(counts.data(), &buffer) || !draco::DecodeVarint(&counts[1], &buffer)) {
    return fail("it is cut short");
  }
  return std::uint64_t{counts[0]} + counts[1];
}

}  // namespace

void read_draco(const Cursor& primitive, const Cursor& extension, Document& document,
                DracoMesh& mesh) {
  const auto view = extension.required("bufferView").index(document.views.size());
  const ByteSpan packed = view ? document.views[*view].bytes : ByteSpan();
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
  const Result<std::uint64_t> claimed = elements_claimed(buffer);
  if (!claimed) {
    extension.refuse(text("its compressed data is damaged: {}", claimed.error().message));
  }
  if (!document.afford(extension, Counted::Unpacked,
                       packed.size() + claimed.value_or(0) * sizeof(Vec3))) {
    return;
  }
  const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    extension.refuse(
        text("its compressed data is damaged: {}", decoded.status().error_msg_string()));
    return;
  }
  const draco::Mesh& source = *decoded.value();
  if (!document.afford(extension, Counted::Unpacked, source.num_faces(),
                       sizeof(draco::Mesh::Face))) {
    return;
  }
  ByteWriter indices;
  for (draco::FaceIndex face(0); face < source.num_faces(); ++face) {
    const auto& [first, second, third] = source.face(face);
    indices.write(std::array{first.value(), second.value(), third.value()});
  }
  mesh.indices = Accessor::of_indices(mesh.storage.emplace_back(indices.take()));
  for (const auto& [name, id] : extension.required("attributes").members()) {
    const Accessor* const form = document.accessor_at(primitive["attributes"][name], 1, 4);
    const auto* const attribute =
        source.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole()));
    if (attribute == nullptr) {
      id.refuse("the compressed data has no such attribute");
    } else if (form != nullptr &&
               document.afford(id, Counted::Unpacked, source.num_points(), sizeof(Vec4))) {
      const Bytes& values =
          mesh.storage.emplace_back(values_for(*form, *attribute, source.num_points()));
      if (values.empty() && source.num_points() > 0) {
        id.refuse("its values do not fit its accessor");
      }
      mesh.attributes.emplace(name, form->over(values));
    }
  }
}

std::string draco_version() {
  return text("draco {}", std::string_view(draco::kDracoVersion));
}

}  // namespace helio::gltf
