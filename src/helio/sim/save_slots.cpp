#include "helio/sim/save_slots.hpp"

#include <algorithm>
#include <ranges>

#include "helio/core/json.hpp"
#include "helio/core/serialize.hpp"
#include "helio/sim/compression.hpp"

namespace helio {
namespace {

constexpr std::string_view save_magic = "HELIOSAV";
constexpr std::uint32_t save_version = 1;
constexpr std::string_view save_extension = ".save";
constexpr std::size_t longest_slot_name = 100;

Bytes no_bytes() {
  return {};
}

}  // namespace

Bytes encode_save(SaveKind kind, ByteSpan content) {
  const Bytes packed = compress(content);
  ByteWriter out;
  out.write_raw(save_magic.data(), save_magic.size());
  out.write(save_version);
  out.write(kind);
  out.write_raw(packed.data(), packed.size());
  out.write(hash_bytes(out.bytes()));
  return out.take();
}

Result<Bytes> decode_save(SaveKind kind, ByteSpan file) {
  const ByteSpan hashed = file.first(file.size() - std::min(file.size(), sizeof(std::uint64_t)));
  ByteReader in(hashed);
  const bool is_save = as_text(in.take(save_magic.size())) == save_magic;
  const auto version = in.read<std::uint32_t>();
  const auto held = in.read<SaveKind>();
  if (!is_save || !in.ok() ||
      ByteReader(file.subspan(hashed.size())).read<std::uint64_t>() != hash_bytes(hashed)) {
    return fail("it is damaged or cut short");
  }
  if (version > save_version) {
    return fail("it is in format {}, from a later version of the game; this reads up to format {}",
                version, save_version);
  }
  if (held != kind) {
    return kind == SaveKind::Data ? fail("it holds a whole world; use save.restore")
                                  : fail("it holds data, not a whole world; use save.read");
  }
  return expand(in.take(in.remaining()));
}

Status SaveSlots::check_name(std::string_view slot) {
  const auto is_plain = [](unsigned char byte) {
    return byte >= ' ' && byte != 0x7f &&
           !std::string_view(R"(/\:*?"<>|)").contains(static_cast<char>(byte));
  };
  // The journal holds it as JSON, which is UTF-8.
  if (slot.empty() || slot.size() > longest_slot_name || slot.starts_with('.') ||
      !std::ranges::all_of(slot, is_plain) ||
      parse_json(write_json(slot), {}).value_or(Value()) != Value(slot)) {
    return fail(
        R"(a slot's name is 1 to {} bytes of text, with no dot first and none of /\:*?"<>|)",
        longest_slot_name);
  }
  return {};
}

Path SaveSlots::file_of(std::string_view slot) const {
  return folder_ / text("{}{}", slot, save_extension);
}

/// An answer ends in a byte that says whether the rest is the result or an error's text.
Result<Bytes> SaveSlots::ask(std::string_view question,
                             const std::function<Result<Bytes>()>& look) {
  std::optional<Bytes> answer = journal_.ask(question, [&] {
    Result<Bytes> found = look();
    const std::byte worked{found.has_value()};
    Bytes bytes =
        found ? *std::move(found) : Bytes(std::from_range, as_bytes(found.error().message));
    bytes.push_back(worked);
    return bytes;
  });
  if (!answer || answer->empty()) {
    return fail("the recording does not have it");
  }
  const bool worked = answer->back() != std::byte{0};
  answer->pop_back();
  if (!worked) {
    return fail("{}", as_text(*answer));
  }
  return *std::move(answer);
}

Status SaveSlots::write(const std::string& slot, SaveKind kind, ByteSpan content) {
  HELIO_TRY(ask("write " + slot, [&]() -> Result<Bytes> {
    if (content.size() > max_expanded_size) {
      return fail("it would be over {}", describe_size(max_expanded_size));
    }
    if (folder_.empty()) {
      in_memory_[slot] = encode_save(kind, content);
      return Bytes();
    }
    return write_file(file_of(slot), encode_save(kind, content)).transform(no_bytes);
  }));
  return {};
}

Result<Bytes> SaveSlots::read(const std::string& slot, SaveKind kind) {
  const Bytes file = HELIO_TRY(ask("read " + slot, [&]() -> Result<Bytes> {
    if (folder_.empty() ? !in_memory_.contains(slot) : !stamp_of(file_of(slot))) {
      return fail("there is no such save");
    }
    return folder_.empty() ? in_memory_[slot] : read_file(file_of(slot));
  }));
  return decode_save(kind, file);
}

Status SaveSlots::remove(const std::string& slot) {
  HELIO_TRY(ask("delete " + slot, [&]() -> Result<Bytes> {
    in_memory_.erase(slot);
    const bool on_disk = !folder_.empty() && stamp_of(file_of(slot));
    return (on_disk ? remove_path(file_of(slot)) : Status()).transform(no_bytes);
  }));
  return {};
}

Result<std::vector<std::string>> SaveSlots::list() {
  const Bytes names = HELIO_TRY(ask("list", [&]() -> Result<Bytes> {
    std::vector<std::string> slots(std::from_range, std::views::keys(in_memory_));
    if (!folder_.empty() && is_folder(folder_)) {
      for (std::string& file : HELIO_TRY(list_files(folder_))) {
        if (file.ends_with(save_extension) &&
            check_name(file.erase(file.size() - save_extension.size()))) {
          slots.push_back(file);
        }
      }
    }
    std::ranges::sort(slots);
    ByteWriter out;
    write_binary(slots, out);
    return out.take();
  }));
  ByteReader in(names);
  return read_binary<std::vector<std::string>>(in);
}

}  // namespace helio
