#include "helio/core/durable.hpp"

#include "helio/core/detail/forms.hpp"

namespace helio {
namespace {

constexpr std::uint64_t durable_layout = 1;

}  // namespace

void write_durable(const Type& type, const void* object, ByteWriter& out,
                   const ReferenceWriter& references) {
  out.write_count(durable_layout);
  out.write_text(type.name);
  detail::to_stored_value(type, object, references).write(out);
}

Status read_durable(const Type& type, void* object, ByteReader& in,
                    const ReferenceReader& references) {
  const std::uint64_t layout = in.read_number();
  if (layout > durable_layout) {
    return fail("this data is in layout {}, and this helio reads up to layout {}; update helio",
                layout, durable_layout);
  }
  const std::string_view name = in.read_text();
  const Value value = Value::read(in);
  if (layout == 0 || !in.ok()) {
    return fail("the data of a {} is damaged", type.name);
  }
  if (name != type.name) {
    return fail("this is the data of a {}, not of a {}", name, type.name);
  }
  return detail::from_stored_value(type, object, value, references);
}

}  // namespace helio
