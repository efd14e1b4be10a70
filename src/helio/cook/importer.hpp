// How a kind of source file becomes assets. An importer learns about the project only through
// `Import`, which notes each question and its answer; that is all it takes to be incremental.
//
//   Status import_note(Import& import) {
//     const Bytes footer = HELIO_TRY(import.read_file("assets/footer.txt"));
//     return import.emit({}, "note", encode_note(import.source(), footer));
//   }
//
// Importers run in parallel, and must give the same bytes on any machine. An error that names no
// file is taken to be in the source file.
#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "helio/asset/catalog.hpp"
#include "helio/cook/cook.hpp"

namespace helio::cooking {

class Import;
struct Project;
struct Question;
struct Work;

/// The parts that a stage emits can be referred to in later ones, and it can request parts of them.
enum class Stage : std::uint8_t { Shaders, Models, Materials, Rest, Scenes };

/// A file that belongs to no project, to be described as its source has it.
struct Inspection {
  Path file;
  ByteSpan source;
  JobPool* jobs = nullptr;
  std::string animation;  ///< A model is measured in the pose that this has at `time`, in seconds.
  float time = 0;
};

struct Importer {
  std::string_view type;                  ///< Of the asset that the file as a whole becomes.
  std::vector<std::string_view> matches;  ///< Lower-case extensions with the dot, or whole paths.
  /// Changes whenever the output could: with the importer, its libraries or its cooked layout.
  std::string version;
  const Type* settings = nullptr;  ///< The struct that the sidecar holds, if any.
  Stage stage = Stage::Rest;
  Status (*run)(Import& import) = nullptr;
  /// Reads all of a file, as `run` would, and gives an object of facts about it. May be null.
  Result<Value> (*inspect)(const Inspection& inspection) = nullptr;
  /// About the most bytes that `run` holds at once, judged by the file's header. The cook starts no
  /// more imports than fit its budget. If null, it is taken to be a multiple of the file's size.
  std::uint64_t (*memory)(ByteSpan source) = nullptr;
};

Importer clip_importer(const Registry& registry);
Importer csv_table_importer();
Importer font_importer();
Importer input_importer();
Importer json_table_importer();
Importer machine_importer();
Importer material_importer();
Importer mixer_importer();
Importer model_importer();
Importer scene_importer(const Registry& registry);
Importer script_importer();
Importer shader_importer();
Importer sound_importer();
Importer texture_importer();
Importer theme_importer();
Importer tsv_table_importer();

/// The game's own, and then all of the above.
std::vector<Importer> stock_importers(const Registry& registry);

/// The first that matches the file's extension, or its whole path. Null if none does.
const Importer* importer_for(std::string_view path, std::span<const Importer> importers);

/// `cook_project`, with these importers in place of the stock ones.
Result<CookReport> cook_with(std::span<const Importer> importers, const Path& project,
                             const Registry& registry, JobPool& jobs, Log& log,
                             const CookOptions& options = {});

/// An asset as a file names it. The GUID decides, if there is one.
struct Reference {
  Guid guid;
  std::string_view path;
  std::string_view type;  ///< What it must be; empty for any.
  Place place;
};

struct Target {
  Guid guid;
  std::string_view type;
  bool part = false;  ///< It is `file#part`, so it has no source file of its own.
};

/// How a file names another.
enum class Naming : std::uint8_t {
  Relative,  ///< By a path from its own folder, with `/`, as glTF does.
  /// By any path on the artist's machine, as FBX and OBJ do. If that leads nowhere, the file of
  /// that name which is nearest to this one is meant.
  Foreign,
};

/// One file being imported, by one thread unless a function says otherwise.
class Import {
 public:
  Import(const Project& project, Guid guid, ByteSpan source, const void* settings, Work& work,
         const Work& earlier)
      : project_(project),
        guid_(guid),
        source_(source),
        settings_(settings),
        work_(work),
        earlier_(earlier) {}

  [[nodiscard]] Guid guid() const { return guid_; }
  [[nodiscard]] ByteSpan source() const { return source_; }
  /// `T` is the type that the importer declared.
  template <class T>
  [[nodiscard]] const T& settings() const {
    return *static_cast<const T*>(settings_);
  }
  [[nodiscard]] const Registry& registry() const;
  [[nodiscard]] JobPool& jobs() const;

  /// Any file under `assets/`, by its path in the project.
  Result<Bytes> read_file(const std::string& path);
  /// A file under `assets/` that this one names.
  Result<Bytes> read_beside(std::string_view written, Naming naming);
  /// The same, for a file that is an asset of `type`.
  Result<Target> resolve_beside(std::string_view written, Naming naming, std::string_view type);
  /// The source file of an asset that `resolve` gave, or the cooked bytes of a part.
  Result<Bytes> read_asset(Guid asset);
  /// Where an asset that `resolve` gave is, or this one. The import is redone if it moves.
  std::string_view path_of(Guid asset);
  /// The same, for an error's text only: a move does not redo the import.
  [[nodiscard]] std::string_view path_for_error(Guid asset) const;

  // Of an asset that an earlier stage made. The import's jobs may call these at once.
  /// Its cooked bytes.
  Result<Bytes> read_cooked(Guid asset);
  /// Empty if it is no model, or could not be cooked.
  Box bounds_of(Guid model);
  /// In linear light. White if it is no texture, or could not be cooked.
  Vec3 mean_color_of(Guid texture);

  /// The asset that a reference means.
  Result<Target> resolve(const Reference& reference);
  /// The files that are assets in and below a folder, in order of path. It fails if there are none.
  Result<std::vector<Guid>> list_folder(std::string_view folder);
  /// `resolve`, for a reference in this file: it warns if the path is out of date.
  Result<Target> resolve_own(const Reference& reference);

  /// The GUID that `file#part` has. An empty part is the file itself.
  static Guid guid_of(Guid file, std::string_view part);
  /// Asks the importer of a file in a later stage to emit `part`.
  void request(Guid file, std::string_view part);
  /// What earlier stages asked of this file.
  std::set<std::string> requested_parts();

  /// The cooked bytes of this type that the file's last import emitted, as far as they are still
  /// there. They may spare work, but what this import emits must not depend on them.
  [[nodiscard]] std::vector<Bytes> earlier_outputs(std::string_view type) const;

  /// Adds an asset: with an empty `part` the file's own, which every import owes. What is
  /// loaded with it is `needs`, if that is given, and otherwise its `dependencies`.
  Status emit(std::string_view part, std::string_view type, ByteSpan cooked,
              const std::set<Guid>& dependencies = {}, std::optional<std::vector<Need>> needs = {});
  /// The same for a texture, with what `mean_color_of` gives for it.
  Status emit_texture(std::string_view part, ByteSpan cooked, Vec3 mean_color);
  /// Is shown by every cook, until the cause is gone.
  void warn(Place place, std::string message);

 private:
  void note(const Question& question);
  /// Gives the file's path.
  Result<std::string> find_beside(const Question& question);

  const Project& project_;
  Guid guid_;
  ByteSpan source_;
  const void* settings_;
  Work& work_;
  const Work& earlier_;
  std::mutex noting_;
};

}  // namespace helio::cooking
