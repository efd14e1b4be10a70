// Writes the part of ICU's data that finding the bounds of lines, words and characters takes. The
// rest is calendars, encodings and the like, and would be half of an exported game.
//
// The data is a header; a count; for each item the offsets of its name and of its bytes, from the
// count; the names; and the items, each on a multiple of 16.
#include <cstdint>
#include <cstring>
#include <fstream>
#include <string>
#include <vector>

#include <unicode/utypes.h>

extern "C" const char U_ICUDATA_ENTRY_POINT[];

namespace {

struct Item {
  std::string_view name;
  std::string_view bytes;
};

template <class Number>
Number read(const char* at) {
  Number number{};
  std::memcpy(&number, at, sizeof(number));
  return number;
}

void append(std::string& out, std::size_t number) {
  const auto narrow = static_cast<std::uint32_t>(number);
  out.append(reinterpret_cast<const char*>(&narrow), sizeof(narrow));
}

std::size_t padded(std::size_t size) {
  return (size + 15) / 16 * 16;
}

/// An item ends where the next begins, so the last is never taken. It is of time zones.
std::vector<Item> needed_items(const char* table) {
  std::vector<Item> items;
  for (std::size_t index = 0; index + 1 < read<std::uint32_t>(table); ++index) {
    const char* const entry = table + 4 + (8 * index);
    const std::string_view name = table + read<std::uint32_t>(entry);
    if (name.contains("/brkitr/") || name.ends_with(".nrm") || name.ends_with(".icu")) {
      items.push_back(
          {name,
           {table + read<std::uint32_t>(entry + 4), table + read<std::uint32_t>(entry + 12)}});
    }
  }
  return items;
}

}  // namespace

int main(int count, char** arguments) {
  const char* const data = U_ICUDATA_ENTRY_POINT;
  if (count != 2 || std::string_view(data + 12, 4) != "CmnD") {
    return 1;
  }
  const std::string_view header(data, read<std::uint16_t>(data));
  const std::vector<Item> items = needed_items(data + header.size());
  const std::size_t names_at = 4 + (8 * items.size());
  std::string names;
  for (const Item& item : items) {
    names.append(item.name) += '\0';
  }
  names.resize(padded(names_at + names.size()) - names_at);
  std::string table;
  std::string contents;
  append(table, items.size());
  for (std::size_t name_at = names_at; const Item& item : items) {
    append(table, name_at);
    append(table, names_at + names.size() + contents.size());
    name_at += item.name.size() + 1;
    contents.append(item.bytes).resize(padded(contents.size()));
  }
  std::ofstream out(arguments[1], std::ios::binary);
  return (out << header << table << names << contents).flush() ? 0 : 1;
}
