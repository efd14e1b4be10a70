#include "helio/asset/table_data.hpp"

namespace helio {
namespace {

constexpr std::string_view table_magic = "helio.table 1";

}  // namespace

Bytes encode_table(const Value& table) {
  ByteWriter out;
  out.write_text(table_magic);
  table.write(out);
  return out.take();
}

Result<Value> decode_table(ByteSpan cooked) {
  ByteReader in(cooked);
  const bool recognised = in.read_text() == table_magic;
  Value table = Value::read(in);
  if (!recognised || !in.finished()) {
    return fail("this is not a cooked table");
  }
  return table;
}

}  // namespace helio
