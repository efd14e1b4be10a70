#include <meshoptimizer.h>

#include "helio/cook/gltf/container.hpp"
#include "helio/cook/gltf/document.hpp"

namespace helio::gltf {
namespace {

/// The bytes or the relative path that a `uri` member gives.
std::variant<Bytes, std::string> read_uri(const Cursor& uri) {
  auto decoded = decode_uri(uri.string());
  if (!decoded) {
    uri.refuse(decoded.error().message);
    return {};
  }
  return *std::move(decoded);
}

ByteSpan load_buffer(const Cursor& uri, Document& document) {
  auto source = read_uri(uri);
  if (auto* const bytes = std::get_if<Bytes>(&source)) {
    return document.storage.emplace_back(std::move(*bytes));
  }
  Result<Bytes> bytes = document.read_beside(std::get<std::string>(source));
  if (!bytes) {
    uri.refuse(bytes.error().message);
    return {};
  }
  document.allowance.earn(bytes->size());
  return document.storage.emplace_back(*std::move(bytes));
}

Cursor meshopt_of(const Cursor& json) {
  const Cursor ratified = json["extensions"]["KHR_meshopt_compression"];
  return ratified.present() ? ratified : json["extensions"]["EXT_meshopt_compression"];
}

/// Each is loaded when a view first needs it. One that only stands in for compressed data never is.
class Buffers {
 public:
  Buffers(const Cursor& root, Document& document)
      : entries_(root["buffers"].elements()), document_(document) {}

  /// The bytes that `json` picks out with `buffer`, `byteOffset` and `byteLength`.
  ByteSpan range(const Cursor& json) {
    const std::optional<std::size_t> index = json.required("buffer").index(entries_.size());
    const std::size_t offset = json["byteOffset"].whole();
    const std::size_t length = json.required("byteLength").whole();
    const ByteSpan buffer = json.ok() ? load(*index) : ByteSpan();
    if (json.ok() && offset + length > buffer.size()) {
      json.refuse(text("it ends at byte {} of buffers[{}], which has {}", offset + length, *index,
                       buffer.size()));
    }
    return json.ok() ? buffer.subspan(offset, length) : ByteSpan();
  }

 private:
  ByteSpan load(std::size_t index) {
    if (const auto loaded = by_index_.find(index); loaded != by_index_.end()) {
      return loaded->second;
    }
    const Cursor& json = entries_[index];
    ByteSpan bytes = document_.binary_chunk;
    if (json["uri"].present() || index > 0 || bytes.empty()) {
      const Cursor uri = json.required("uri");
      const auto [loaded, fresh] = by_uri_.try_emplace(uri.string());
      bytes = loaded->second = fresh && json.ok() ? load_buffer(uri, document_) : loaded->second;
    }
    const std::size_t length = json.required("byteLength").whole();
    if (length > bytes.size()) {
      json.refuse(text("it is cut short: it has {} of its {} bytes", bytes.size(), length));
    }
    return by_index_[index] = bytes.first(std::min(length, bytes.size()));
  }

  std::vector<Cursor> entries_;
  Document& document_;
  std::map<std::size_t, ByteSpan> by_index_;
  std::map<std::string_view, ByteSpan> by_uri_;
};

enum class MeshoptMode : std::uint8_t { Attributes, Triangles, Indices };
enum class MeshoptFilter : std::uint8_t { None, Octahedral, Quaternion, Exponential, Color };

/// The library only asserts these.
bool can_decode(MeshoptMode mode, MeshoptFilter filter, std::size_t count, std::size_t stride) {
  if (mode != MeshoptMode::Attributes) {
    return filter == MeshoptFilter::None && (stride == 2 || stride == 4) &&
           (mode == MeshoptMode::Indices || count % 3 == 0);
  }
  if (filter == MeshoptFilter::None || filter == MeshoptFilter::Exponential) {
    return stride > 0 && stride <= 256 && stride % 4 == 0;
  }
  return stride == 8 || (stride == 4 && filter != MeshoptFilter::Quaternion);
}

ByteSpan decompress(const Cursor& json, ByteSpan packed, Document& document) {
  constexpr std::array<std::string_view, 3> modes = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
  using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
  constexpr std::array<Decoder, 3> decoders = {
      &meshopt_decodeVertexBuffer, &meshopt_decodeIndexBuffer, &meshopt_decodeIndexSequence};
  constexpr std::array<std::string_view, 5> filters = {"NONE", "OCTAHEDRAL", "QUATERNION",
                                                       "EXPONENTIAL", "COLOR"};
  constexpr std::array unfilters = {&meshopt_decodeFilterOct, &meshopt_decodeFilterQuat,
                                    &meshopt_decodeFilterExp, &meshopt_decodeFilterColor};
  const std::size_t mode = json.required("mode").choice(modes);
  const std::size_t filter = json["filter"].choice(filters);
  const std::size_t count = json.required("count").whole();
  const std::size_t stride = json.required("byteStride").whole();
  if (!can_decode(static_cast<MeshoptMode>(mode), static_cast<MeshoptFilter>(filter), count,
                  stride)) {
    json.refuse(text("{} with the filter {} cannot have {} elements of {} bytes", modes[mode],
                     filters[filter], count, stride));
  }
  if (!document.afford(json, Counted::Unpacked, count, stride) || count == 0) {
    return {};
  }
  Bytes& bytes = document.storage.emplace_back(count * stride);
  if (decoders[mode](bytes.data(), count, stride,
                     reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) != 0) {
    json.refuse("its compressed data is damaged");
  } else if (filter > 0) {
    unfilters[filter - 1](bytes.data(), count, stride);
  }
  return bytes;
}

}  // namespace

void read_buffer_views(const Cursor& root, Document& document) {
  constexpr std::size_t longest_stride = 252;
  Buffers buffers(root, document);
  for (const Cursor& json : root["bufferViews"].elements()) {
    const std::size_t stride = json["byteStride"].whole();
    if (stride > longest_stride) {
      json["byteStride"].refuse(text("{} is above the maximum, {}", stride, longest_stride));
    }
    const Cursor compressed = meshopt_of(json);
    document.views.push_back({compressed.present()
                                  ? decompress(compressed, buffers.range(compressed), document)
                                  : buffers.range(json),
                              stride});
  }
}

void read_images(const Cursor& root, Document& document) {
  for (const Cursor& json : root["images"].elements()) {
    cooking::ModelImage& image =
        document.model.images.emplace_back(json.origin(), std::string(json["name"].string()));
    if (const std::optional<std::size_t> view = json["bufferView"].index(document.views.size())) {
      if (const ByteSpan bytes = document.views[*view].bytes;
          document.afford(json, Counted::Unpacked, bytes.size())) {
        image.bytes.assign(bytes.begin(), bytes.end());
      }
      continue;
    }
    const Cursor uri = json.required("uri");
    image.origin = uri.origin();
    auto source = read_uri(uri);
    if (auto* const bytes = std::get_if<Bytes>(&source)) {
      image.bytes = std::move(*bytes);
    } else {
      image.path = std::get<std::string>(source);
    }
  }
}

}  // namespace helio::gltf
