#include "helio/cook/assimp/fbx_tree.hpp"

#include <algorithm>
#include <charconv>
#include <map>

#include <zlib.h>

namespace helio::foreign {
namespace {

using cooking::Counted;

constexpr std::size_t deepest_record = 32;

bool keeps_array(const FbxRecord& record) {
  return record.name.starts_with("Key") || record.name == "Transform";
}

/// `type` is the letter of a binary file's value, in lower case.
FbxValue read_number(ByteReader& in, char type) {
  switch (type) {
    case 'y':
      return in.read<std::int16_t>();
    case 'i':
      return in.read<std::int32_t>();
    case 'l':
      return in.read<std::int64_t>();
    case 'f':
      return in.read<float>();
    case 'd':
      return in.read<double>();
    default:
      return in.read<std::uint8_t>();
  }
}

std::string text_form_of(std::string_view name) {
  const std::size_t split = name.find(std::string_view("\0\1", 2));
  return split == std::string_view::npos
             ? std::string(name)
             : text("{}::{}", name.substr(split + 2), name.substr(0, split));
}

class BinaryFbx {
 public:
  BinaryFbx(ByteSpan file, cooking::Allowance& allowance)
      : in_(file), size_(file.size()), allowance_(allowance) {}

  Status read(FbxRecord& root) {
    constexpr std::size_t magic_size = 23;
    in_.take(magic_size);
    version_ = in_.read<std::uint32_t>();
    return read_children(root, size_, 0);
  }

 private:
  [[nodiscard]] std::size_t position() const { return size_ - in_.remaining(); }
  std::uint64_t read_size() {
    return version_ >= 7500 ? in_.read<std::uint64_t>() : in_.read<std::uint32_t>();
  }

  Status read_children(FbxRecord& parent, std::size_t limit, std::size_t depth) {
    while (position() < limit) {
      const std::size_t start = position();
      const std::uint64_t end = read_size();
      const std::uint64_t count = read_size();
      read_size();
      const std::string_view name = as_text(in_.take(in_.read<std::uint8_t>()));
      if (in_.ok() && end == 0) {
        break;
      }
      FbxRecord& record = parent.children.emplace_back(std::string(name));
      for (std::uint64_t index = 0; index < count && in_.ok(); ++index) {
        HELIO_TRY(read_value(record));
      }
      if (!in_.ok() || end < position() || end > limit || depth > deepest_record) {
        return fail("the record at byte {} is damaged or cut short", start);
      }
      HELIO_TRY(read_children(record, end, depth + 1));
      in_.take(end - position());
    }
    return in_.ok() ? Status() : fail("the file is cut short");
  }

  Status read_value(FbxRecord& record) {
    const char type = in_.read<char>();
    if (type == 'C') {
      const char flag = in_.read<char>();
      record.values.push_back(flag > 1 ? FbxValue(std::string(1, flag)) : std::int64_t{flag});
    } else if (std::string_view("YILFD").contains(type)) {
      record.values.push_back(read_number(in_, static_cast<char>(type - 'A' + 'a')));
    } else if (type == 'S' || type == 'R') {
      const std::string_view content = as_text(in_.take(in_.read<std::uint32_t>()));
      record.values.emplace_back(type == 'S' ? text_form_of(content) : "");
    } else if (std::string_view("bcifld").contains(type)) {
      return read_array(record, type);
    } else {
      in_.reject();
    }
    return {};
  }

  Status read_array(FbxRecord& record, char type) {
    const auto [count, encoding, size] = in_.read<std::array<std::uint32_t, 3>>();
    const ByteSpan stored = in_.take(size);
    const std::size_t each = type <= 'c' ? 1 : type == 'l' || type == 'd' ? 8 : 4;
    const bool kept = version_ < 7000 || keeps_array(record);
    HELIO_TRY(allowance_.spend(Counted::Unpacked, count, kept ? sizeof(FbxValue) : each));
    if (!kept || count == 0) {
      return {};
    }
    Bytes inflated(encoding != 0 ? count * each : 0);
    uLongf length = inflated.size();
    if (encoding != 0 &&
        uncompress(reinterpret_cast<Bytef*>(inflated.data()), &length,
                   reinterpret_cast<const Bytef*>(stored.data()), stored.size()) != Z_OK) {
      in_.reject();
    }
    ByteReader numbers(encoding != 0 ? inflated : stored);
    // These are not all truly floats, and a text file has their bits too.
    const char read_as = record.name == "KeyAttrDataFloat" ? 'i' : type;
    for (std::uint32_t index = 0; index < count; ++index) {
      record.values.push_back(read_number(numbers, read_as));
    }
    if (!numbers.ok()) {
      in_.reject();
    }
    return {};
  }

  ByteReader in_;
  std::size_t size_;
  cooking::Allowance& allowance_;
  std::uint32_t version_ = 0;
};

FbxValue value_of_word(std::string_view word) {
  const char* const end = word.data() + word.size();
  std::int64_t integer = 0;
  double number = 0;
  if (const auto [stop, fault] = std::from_chars(&word.front(), end, integer);
      stop == end && fault == std::errc()) {
    return integer;
  }
  return std::from_chars(&word.front(), end, number).ptr == end ? FbxValue(number)
                                                                : std::string(word);
}

Status read_text_fbx(std::string_view content, FbxRecord& root, cooking::Allowance& allowance) {
  std::vector<FbxRecord*> open = {&root};
  std::size_t at = 0;
  const auto fault = [&](std::string_view cause) {
    const auto line = static_cast<std::uint32_t>(std::ranges::count(content.substr(0, at), '\n'));
    return fail_at({}, {line + 1}, "{}", cause);
  };
  while ((at = content.find_first_not_of(" \t\r\n,", at)) < content.size()) {
    std::vector<FbxRecord>& records = open.back()->children;
    const char first = content[at];
    std::size_t end = first == ';'   ? content.find_first_of("\r\n", at)
                      : first == '"' ? content.find('"', at + 1)
                                     : content.find_first_of(" \t\r\n,:;{}\"", at);
    end = std::min(end, content.size());
    const std::string_view word = content.substr(at, end - at);
    if (first == ';') {
      at = end;
      continue;
    }
    if (first == '}' && open.size() > 1) {
      open.pop_back();
    } else if (first != '"' && content.substr(end).starts_with(':')) {
      records.emplace_back(std::string(word));
      ++end;
    } else if (first == '}' || records.empty() || open.size() > deepest_record) {
      return fault("this does not belong here");
    } else if (first == '{') {
      open.push_back(&records.back());
    } else if (first == '"') {
      records.back().values.emplace_back(std::string(word.substr(1)));
      ++end;
    } else if (first == '*' && word.size() > 1) {
      const FbxRecord size{{}, {value_of_word(word.substr(1))}};
      HELIO_TRY(allowance.spend(Counted::Unpacked, size.integer(0), sizeof(float)));
    } else if (records.back().name != "a") {
      records.back().values.push_back(value_of_word(word));
    } else if (keeps_array(*open.back())) {
      open.back()->values.push_back(value_of_word(word));
    }
    at = std::max(end, at + 1);
  }
  return open.size() == 1 ? Status() : fault("the file is cut short");
}

}  // namespace

const FbxRecord& FbxRecord::operator[](std::string_view child) const {
  static const FbxRecord none;
  const auto found = std::ranges::find(children, child, &FbxRecord::name);
  return found != children.end() ? *found : none;
}

std::string_view FbxRecord::string(std::size_t index) const {
  const auto* const found =
      index < values.size() ? std::get_if<std::string>(&values[index]) : nullptr;
  return found != nullptr ? *found : std::string_view();
}

std::int64_t FbxRecord::integer(std::size_t index) const {
  const auto* const found =
      index < values.size() ? std::get_if<std::int64_t>(&values[index]) : nullptr;
  return found != nullptr ? *found : 0;
}

double FbxRecord::number(std::size_t index) const {
  const auto* const found = index < values.size() ? std::get_if<double>(&values[index]) : nullptr;
  return found != nullptr ? *found : static_cast<double>(integer(index));
}

Result<FbxRecord> read_fbx_tree(ByteSpan file, cooking::Allowance& allowance) {
  FbxRecord root;
  HELIO_TRY(as_text(file).starts_with("Kaydara FBX Binary")
                ? BinaryFbx(file, allowance).read(root)
                : read_text_fbx(as_text(file), root, allowance));
  return root;
}

Status check_fbx_hierarchy(const FbxRecord& file) {
  constexpr std::size_t deepest_model = 256;
  // Assimp makes some number of almost anything, so what it could read otherwise is refused.
  const auto has_id = [](const FbxRecord& record, std::size_t index) {
    return index < record.values.size() &&
           std::holds_alternative<std::int64_t>(record.values[index]);
  };
  for (const std::string_view section : {"Objects", "Connections"}) {
    if (std::ranges::count(file.children, section, &FbxRecord::name) > 1) {
      return fail("it has two sections named {}", section);
    }
  }
  std::map<std::int64_t, std::string_view> names;
  for (const FbxRecord& object : file["Objects"].children) {
    // Assimp takes any start of the word for the whole.
    if (std::string_view("Model").starts_with(object.name)) {
      if (!has_id(object, 0)) {
        return fail("the id of the model \"{}\" is not a whole number", object.string(1));
      }
      names[object.integer(0)] = object.string(1);
    }
  }
  std::multimap<std::int64_t, std::int64_t> children;
  for (const FbxRecord& link : file["Connections"].children) {
    const std::string_view kind = link.string(0);
    if (link.name != "C" || kind == "PP" || kind == "PO") {
      continue;
    }
    if (!has_id(link, 1) || !has_id(link, 2)) {
      return fail("a connection has an id that is not a whole number");
    }
    if ((kind != "OP" || link.string(3).empty()) && names.contains(link.integer(1))) {
      children.emplace(link.integer(2), link.integer(1));
    }
  }
  // A model may have several parents, and is then copied under each.
  const std::size_t most_copies = 100'000 + names.size();
  std::vector<std::pair<std::int64_t, std::size_t>> reached = {{0, 0}};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const auto [model, depth] = reached[next];
    if (depth > deepest_model || reached.size() > most_copies) {
      return fail("\"{}\" is its own ancestor, or is over the limit of {} levels or {} nodes",
                  names[model], deepest_model, most_copies);
    }
    for (auto [link, end] = children.equal_range(model); link != end; ++link) {
      reached.emplace_back(link->second, depth + 1);
    }
  }
  return {};
}

}  // namespace helio::foreign
