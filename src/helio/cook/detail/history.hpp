// What one cook leaves for the next. An import is a pure function of its file, its settings and
// the answers to the questions that it asked; so if each question still gets the same answer, its
// outputs still hold. The hash of all that is the import's key.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "helio/asset/facts.hpp"
#include "helio/cook/detail/file_hashes.hpp"

namespace helio::cooking {

struct Question {
  enum class About : std::uint8_t {
    File,       ///< The bytes of the file at `path`.
    Content,    ///< The bytes of the source file of the asset `guid`.
    Reference,  ///< The asset that `guid` or `path` means.
    Location,   ///< The path of the asset `guid`.
    Requests,   ///< The parts that other imports want of `guid`.
    Folder,     ///< The assets in the folder at `path`.
    // The bytes of the file, or the asset, that the source of `guid` names as `path`.
    FileBeside,
    AssetBeside,
    // Of what an earlier stage made as the asset `guid`.
    Cooked,
    Bounds,
    MeanColor,
  };

  About about = About::File;
  Guid guid;
  std::string path;
  bool foreign = false;  ///< `path` is one from the artist's machine.

  auto operator<=>(const Question&) const = default;
};

struct Output {
  std::string part;  ///< Empty for the file as a whole.
  std::string type;
  std::uint64_t content = 0;
  std::vector<Guid> dependencies;
  AssetFacts facts;
  Vec3 mean_color{1};  ///< Of a texture, in linear light.
};

struct PartRequest {
  Guid source;
  std::string part;
};

/// What is known of an import before it runs.
struct Inputs {
  Guid guid;
  std::uint64_t source = 0;
  std::uint64_t settings = 0;  ///< Of their values, however the sidecar spells them.
  std::uint64_t importer = 0;

  [[nodiscard]] std::uint64_t hash() const;
};

/// What an import learned and made. It is the same in every clone of the project.
struct Work {
  std::map<Question, std::uint64_t> answers;
  std::vector<Output> outputs;  ///< None if it failed.
  std::vector<PartRequest> requests;
  std::vector<Error> warnings;  ///< They name no file, since the file may move.
};

/// One source file's last import.
struct Trace {
  std::string path;
  std::uint64_t sidecar_hash = 0;
  std::vector<std::string> former_paths;  ///< As that sidecar has them.
  Inputs inputs;
  Work work;
  std::uint64_t shared_with = 0;  ///< The hash of the address of a team cache that has it.

  [[nodiscard]] std::uint64_t key() const;
};

struct History {
  std::map<Guid, Trace> traces;
  /// Cooked files that no asset has any more, and since when, in nanoseconds since 1970.
  std::map<std::uint64_t, std::int64_t> retired;
};

// The readers take any bytes. Check `in.ok()` afterwards.
void write_work(const Work& work, ByteWriter& out);
Work read_work(ByteReader& in);

Bytes encode_history(const History& history, const FileHashes& files);
/// Bytes that are damaged, or from another version, give an empty history.
History decode_history(ByteSpan bytes, FileHashes& files);

/// One entry of a log that grows as imports end, so that a killed cook loses none of them.
Bytes encode_log_entry(const Trace& trace);
/// Adds the log's entries, up to the first that is damaged.
void replay_log(ByteSpan log, History& history);

}  // namespace helio::cooking
