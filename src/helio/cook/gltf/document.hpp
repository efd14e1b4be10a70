// The steps of `read_gltf`, in their order, and what they share. Faults go to the cursor, and no
// step may follow one that had a fault.
#pragma once

#include <deque>
#include <map>

#include "helio/cook/gltf/accessor.hpp"
#include "helio/cook/gltf/read_gltf.hpp"

namespace helio::gltf {

using cooking::Counted;

struct Document {
  const cooking::ReadBeside& read_beside;
  cooking::Allowance& allowance;
  ByteSpan binary_chunk;
  std::deque<Bytes> storage;
  std::vector<BufferView> views;
  std::vector<Accessor> accessors;
  std::vector<std::size_t> joints_needed;  ///< By each mesh.
  std::vector<std::size_t> node_places;    ///< In `model.nodes`, by index in the file.
  cooking::SourceModel model;

  /// Whether there is room for that many more, and no fault so far.
  bool afford(const Cursor& json, Counted what, std::size_t count, std::size_t times = 1);
  /// Null if `json` is absent or at fault, as it is if the accessor's width is out of this range.
  [[nodiscard]] const Accessor* accessor_at(const Cursor& json, int least_width,
                                            int most_width) const;
};

void read_buffer_views(const Cursor& root, Document& document);
void read_images(const Cursor& root, Document& document);
void read_materials(const Cursor& root, Document& document);
void read_meshes(const Cursor& root, Document& document);
void read_nodes(const Cursor& root, Document& document);
void read_skins(const Cursor& root, Document& document);
void read_animations(const Cursor& root, Document& document);

/// What `KHR_draco_mesh_compression` holds of a primitive. The accessors point into `storage`.
struct DracoMesh {
  std::deque<Bytes> storage;
  std::optional<Accessor> indices;  ///< Of a list of triangles.
  std::map<std::string, Accessor, std::less<>> attributes;
};

void read_draco(const Cursor& primitive, const Cursor& extension, Document& document,
                DracoMesh& mesh);

}  // namespace helio::gltf
