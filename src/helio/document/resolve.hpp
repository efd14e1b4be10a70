// A node as the game would have it: with its defaults, its prefab's values and its overrides. A
// node is named by its path of uids, so `lamp/bulb` is one too.
//
// Unlike the cook, this goes on after a fault, so that a node with one can be seen and mended.
#pragma once

#include "helio/document/document.hpp"
#include "helio/document/library.hpp"
#include "helio/scene/node.hpp"

namespace helio::editing {

/// A document, and what its nodes mean.
struct Context {
  Document& document;
  Library& library;
};

/// Turns a file's references into typed ones and back.
class References {
 public:
  explicit References(const Library& library) : library_(&library) {}

  /// An asset that is not there reads as null, and is noted in `faults`.
  ReferenceReader reader(std::vector<Error>& faults);
  /// That, and a node that `document` lacks, is an error.
  ReferenceReader strict_reader(const Context& context);
  [[nodiscard]] ReferenceWriter writer() const;
  Entity entity_for(std::string uid);

 private:
  const Library* library_;
  std::vector<std::string> uids_;  ///< By `Entity::index`.
};

struct Resolved {
  const Row* row = nullptr;  ///< Its own, or its prefab's holder.
  std::string inner;         ///< Its path within that prefab. Empty for a node of the file.
  std::string parent;        ///< Empty for a root.
  SceneNode node;            ///< Its entities are those of `references`.
  References references;
  std::vector<Error> faults;

  /// Null if it has none.
  [[nodiscard]] const void* find(const Type& component) const;
  [[nodiscard]] Pose pose() const;
  /// What the file says of it: its record, or its object of overrides. May be null.
  [[nodiscard]] const Value& written() const;
};

/// O(its components). It fails only if there is no such node.
Result<Resolved> resolve(const Context& context, std::string_view uid);
/// The node at `index` of the prefab that `holder` names.
Resolved resolve_inner(Library& library, const Row& holder, const Prefab& prefab,
                       std::size_t index);
[[nodiscard]] bool exists(const Context& context, std::string_view uid);

/// The identity for an empty uid. O(depth).
Result<Affine> world_matrix(const Context& context, std::string_view uid);

/// Sets the fields of a struct that can be read, and notes why each other cannot.
void read_leniently(const Type& type, void* object, const Value& fields,
                    const ReferenceReader& references, const TypeVersions& versions,
                    std::vector<Error>& faults);

}  // namespace helio::editing
