// The records of an FBX file, binary or text. helio reads them to refuse what would crash Assimp,
// to learn what Assimp does not pass on, and to rewrite FBX 6, which Assimp does not read.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "helio/cook/models/model_limits.hpp"
#include "helio/core/bytes.hpp"

namespace helio::foreign {

/// An object's name is in the form of text files, `Model::Cube`. A bare letter is a string.
using FbxValue = std::variant<std::int64_t, double, std::string>;

struct FbxRecord {
  std::string name;
  /// Without raw data; and in FBX 7, without the arrays but those of keys and transforms.
  std::vector<FbxValue> values;
  std::vector<FbxRecord> children;

  /// The first of that name, or an empty one.
  const FbxRecord& operator[](std::string_view child) const;
  /// These give an empty string, or zero, for a value that is missing or of another kind.
  [[nodiscard]] std::string_view string(std::size_t index) const;
  [[nodiscard]] std::int64_t integer(std::size_t index) const;
  [[nodiscard]] double number(std::size_t index) const;
};

/// The result has no name, and the file's records as its children.
Result<FbxRecord> read_fbx_tree(ByteSpan file, cooking::Allowance& allowance);

/// Fails unless the models of FBX 7 form a tree that is shallow enough to walk by recursion.
Status check_fbx_hierarchy(const FbxRecord& file);

/// The text of an FBX 7 file with the meshes, materials, skins and takes of an FBX 6 one.
std::string upgrade_fbx(const FbxRecord& file, std::vector<Error>& warnings);

}  // namespace helio::foreign
