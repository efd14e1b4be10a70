// A player's saves: named slots, each replaced whole or not at all. All that the simulation learns
// of them goes through the journal, so a replay needs no file and writes none.
//
// A file is "HELIOSAV", a 32-bit format version, its kind (one byte), its compressed content, and a
// 64-bit hash of all those.
#pragma once

#include <map>

#include "helio/platform/files.hpp"
#include "helio/sim/journal.hpp"

namespace helio {

enum class SaveKind : std::uint8_t { Data, World };

Bytes encode_save(SaveKind kind, ByteSpan content);
/// Gives the content.
Result<Bytes> decode_save(SaveKind kind, ByteSpan file);

/// Each slot must pass `check_name`. Errors are for the player to see.
class SaveSlots {
 public:
  /// With an empty `user_folder`, the saves last for the run.
  SaveSlots(Journal& journal, const Path& user_folder)
      : journal_(journal), folder_(user_folder.empty() ? Path() : user_folder / "saves") {}

  static Status check_name(std::string_view slot);

  Status write(const std::string& slot, SaveKind kind, ByteSpan content);
  Result<Bytes> read(const std::string& slot, SaveKind kind);
  /// One that is not there is no error.
  Status remove(const std::string& slot);
  /// In order of name.
  Result<std::vector<std::string>> list();

 private:
  Result<Bytes> ask(std::string_view question, const std::function<Result<Bytes>()>& look);
  [[nodiscard]] Path file_of(std::string_view slot) const;

  Journal& journal_;
  Path folder_;
  std::map<std::string, Bytes> in_memory_;
};

}  // namespace helio
