// A cooked table: the data of a JSON or CSV file, for a game to read.
#pragma once

#include "helio/core/value.hpp"

namespace helio {

Bytes encode_table(const Value& table);
Result<Value> decode_table(ByteSpan cooked);

}  // namespace helio
