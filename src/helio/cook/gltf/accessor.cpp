#include "helio/cook/gltf/accessor.hpp"

#include <algorithm>
#include <limits>

namespace helio::gltf {
namespace {

using enum ComponentType;

ComponentType read_component_type(const Cursor& json) {
  const std::size_t code = json.whole();
  for (const ComponentType type : {Int8, Uint8, Int16, Uint16, Uint32, Float}) {
    if (code == std::to_underlying(type)) {
      return type;
    }
  }
  json.refuse(text("{} is not a component type", code));
  return Uint8;
}

std::size_t size_of(ComponentType type) {
  return type <= Uint8 ? 1 : type <= Uint16 ? 2 : 4;
}

bool is_unsigned(ComponentType type) {
  return type == Uint8 || type == Uint16 || type == Uint32;
}

std::uint32_t load_unsigned(const std::byte* at, ComponentType type) {
  std::uint32_t number = 0;
  std::memcpy(&number, at, size_of(type));
  return number;
}

template <class T>
Vec4 load_vector(const std::byte* at, int width, bool normalized, Vec4 vector) {
  for (int part = 0; part < width; ++part) {
    T number{};
    std::memcpy(&number, at + part * sizeof(T), sizeof(T));
    vector[part] = static_cast<float>(number);
    if (std::is_integral_v<T> && normalized) {
      vector[part] =
          std::max(vector[part] / static_cast<float>(std::numeric_limits<T>::max()), -1.0F);
    }
  }
  return vector;
}

/// The `count` elements of `size` bytes that `json` picks out of a buffer view.
BufferView locate(const Cursor& json, std::span<const BufferView> views, std::size_t count,
                  std::size_t size, bool may_have_gaps) {
  const std::optional<std::size_t> index = json.required("bufferView").index(views.size());
  const std::size_t offset = json["byteOffset"].whole();
  if (!json.ok() || count == 0) {
    return {};
  }
  const BufferView& view = views[*index];
  const std::size_t stride = may_have_gaps && view.stride != 0 ? view.stride : size;
  const std::size_t length = (count - 1) * stride + size;
  if (stride < size) {
    json.refuse(text("its elements of {} bytes overlap, at a stride of {}", size, stride));
  } else if (offset + length > view.bytes.size()) {
    json.refuse(text("it ends at byte {} of bufferViews[{}], which has {}", offset + length, *index,
                     view.bytes.size()));
  }
  return json.ok() ? BufferView{view.bytes.subspan(offset, length), stride} : BufferView();
}

}  // namespace

Accessor::Accessor(const Cursor& json, std::span<const BufferView> views)
    : type_(read_component_type(json.required("componentType"))),
      normalized_(json["normalized"].flag()),
      count_(json.required("count").whole()) {
  constexpr std::array<std::string_view, 7> shapes = {"SCALAR", "VEC2", "VEC3", "VEC4",
                                                      "MAT2",   "MAT3", "MAT4"};
  const std::size_t shape = json.required("type").choice(shapes);
  if (shape < 4) {
    width_ = static_cast<int>(shape) + 1;
    element_size_ = width_ * size_of(type_);
  } else {
    const std::size_t side = shape - 2;  // Each column starts at a multiple of four bytes.
    width_ = side == 4 ? 16 : 0;
    element_size_ = side * ((side * size_of(type_) + 3) / 4 * 4);
  }
  if (json["bufferView"].present()) {
    dense_ = locate(json, views, count_, element_size_, true);
  }
  if (const Cursor sparse = json["sparse"]; sparse.present()) {
    read_sparse(sparse, views);
  }
}

Accessor::Accessor(ComponentType type, bool normalized, int width, ByteSpan packed)
    : type_(type),
      normalized_(normalized),
      count_(packed.size() / (width * size_of(type))),
      width_(width),
      element_size_(width * size_of(type)),
      dense_{packed, element_size_} {}

Accessor Accessor::over(ByteSpan packed) const {
  return {type_, normalized_, width_, packed};
}

Accessor Accessor::of_indices(ByteSpan packed) {
  return {Uint32, false, 1, packed};
}

void Accessor::read_sparse(const Cursor& json, std::span<const BufferView> views) {
  const std::size_t count = json.required("count").whole();
  const Cursor indices = json.required("indices");
  const ComponentType type = read_component_type(indices.required("componentType"));
  if (!is_unsigned(type)) {
    indices.refuse("they must be unsigned integers");
  }
  const ByteSpan packed = locate(indices, views, count, size_of(type), false).bytes;
  sparse_values_ = locate(json.required("values"), views, count, element_size_, false).bytes;
  for (std::size_t i = 0; i < count && json.ok(); ++i) {
    const std::uint32_t index = load_unsigned(&packed[i * size_of(type)], type);
    if (index >= count_ || (i > 0 && index <= sparse_indices_.back())) {
      indices.refuse(text("they must increase and be below {}, but one is {}", count_, index));
    }
    sparse_indices_.push_back(index);
  }
}

bool Accessor::holds_indices() const {
  return width_ == 1 && is_unsigned(type_);
}

const std::byte* Accessor::element(std::size_t index) const {
  const auto found = std::ranges::lower_bound(sparse_indices_, index);
  if (found != sparse_indices_.end() && *found == index) {
    return &sparse_values_[(found - sparse_indices_.begin()) * element_size_];
  }
  return dense_.bytes.empty() ? nullptr : &dense_.bytes[index * dense_.stride];
}

Vec4 Accessor::vector(std::size_t index, Vec4 rest) const {
  static constexpr std::array<std::byte, sizeof(Vec4)> zeros{};
  const std::byte* const stored = element(index);
  const std::byte* const at = stored != nullptr ? stored : zeros.data();
  return with_type(
      type_, [&]<class T>(T /*zero*/) { return load_vector<T>(at, width_, normalized_, rest); });
}

Mat4 Accessor::matrix(std::size_t index) const {
  std::array<float, 16> columns{};
  if (const std::byte* const at = element(index)) {
    std::memcpy(columns.data(), at, sizeof(columns));
  }
  return std::bit_cast<Mat4>(columns);
}

std::uint32_t Accessor::whole(std::size_t index) const {
  const std::byte* const at = element(index);
  return at != nullptr ? load_unsigned(at, type_) : 0;
}

}  // namespace helio::gltf
