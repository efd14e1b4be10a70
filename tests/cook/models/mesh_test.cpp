// Quantizing, ordering and simplifying, and compressed geometry.
#include <random>

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "tests/cook/models/model_files.hpp"

namespace helio::testing {
namespace {

using ModelMesh = ModelProject;

float degrees_between(Vec3 one, Vec3 other) {
  return glm::degrees(std::atan2(glm::length(glm::cross(one, other)), glm::dot(one, other)));
}

TEST(PackedVertex, StaysWithinItsStatedErrors) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
  std::normal_distribution<float> any;
  const auto direction = [&] {
    return glm::normalize(Vec3{any(random), any(random), any(random)});
  };
  for (const auto& [centre, radius] : {std::pair(0.0F, 2000.0F), {1e6F, 3.0F}, {-0.3F, 1e-3F}}) {
    std::vector<Vertex> vertices(5000);
    for (Vertex& vertex : vertices) {
      const Vec3 normal = &vertex - vertices.data() < 6
                              ? Mat3(any(random) < 0 ? -1 : 1)[static_cast<int>(random() % 3)]
                              : direction();
      vertex = {centre + direction() * radius, normal,
                Vec4(glm::normalize(glm::cross(normal, direction())), any(random) < 0 ? -1 : 1),
                Vec2(direction()) * 500.0F, Vec4(glm::abs(direction()), std::abs(direction().x))};
    }
    const Box bounds = bounds_of(vertices);
    const VertexGrid grid = grid_over(bounds, finest_step(bounds));
    const float side = std::max({bounds.size().x, bounds.size().y, bounds.size().z});
    for (const Vertex& vertex : vertices) {
      const Vertex back = unpack(pack(vertex, grid), grid);
      ASSERT_TRUE(glm::all(
          glm::lessThanEqual(glm::abs(back.position - vertex.position), Vec3(side / 2e6F))));
      ASSERT_LE(degrees_between(back.normal, vertex.normal), 0.07F);
      ASSERT_LE(degrees_between(Vec3(back.tangent), Vec3(vertex.tangent)), 0.71F);
      ASSERT_EQ(back.tangent.w, vertex.tangent.w);
      ASSERT_EQ(back.uv, vertex.uv);
      ASSERT_TRUE(
          glm::all(glm::lessThanEqual(glm::abs(back.color - vertex.color), Vec4(1 / 255.0F))));
    }
  }
}

TEST_F(ModelMesh, MeshesThatShareAPointStillDoAndOthersKeepTheirOwnPrecision) {
  GltfFile file;
  const ModelData model = cook_model(
      "assets/a.glb", file.glb(R"("nodes": [{"mesh": 0}, {"mesh": 1}], "meshes": [
    {"primitives": [{"attributes": {"POSITION": $}}, {"attributes": {"POSITION": $}}]},
    {"primitives": [{"attributes": {"POSITION": $}}]}])",
                               {file.floats("VEC3", {0.1F, 0.2F, 0.3F, 4000, 0, 0, 0, 0, 0}),
                                file.floats("VEC3", {0, 0, 0, 1e-3F, 0, 0, 0, 1e-4F, 0}),
                                file.floats("VEC3", {0.1F, 0.2F, 0.3F, -1, 0, 0, 0, -1, 0})}));
  const std::vector<Vec3> points = drawn_by(model);
  EXPECT_EQ(points[0], points[6]);
  EXPECT_TRUE(near(points[0], {0.1F, 0.2F, 0.3F}, 0.002F));
  EXPECT_TRUE(near(points[5], {0, 1e-4F, 0}, 1e-9F));
}

float hill(float x, float z) {
  return std::sin(x / 5) * std::sin(z / 7);
}

/// A field of `side`² squares, with its triangles shuffled. Each stream tells its vertex's place.
std::string hills_glb(std::uint32_t side) {
  std::vector<float> positions;
  std::vector<float> normals;
  std::vector<float> places;
  std::vector<std::uint8_t> joints;
  std::vector<float> weights;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  for (std::uint32_t at = 0; at < (side + 1) * (side + 1); ++at) {
    const glm::uvec2 cell(at % (side + 1), at / (side + 1));
    const Vec2 place(cell);
    positions.insert(positions.end(), {place.x, hill(place.x, place.y), place.y});
    normals.insert(normals.end(), {0, 1, 0});
    places.insert(places.end(), {place.x, place.y});
    joints.insert(joints.end(), {static_cast<std::uint8_t>(cell.x), 0, 0, 0});
    weights.insert(weights.end(), {1, 0, 0, 0});
    if (cell.x < side && cell.y < side) {
      triangles.insert(triangles.end(),
                       {{at, at + side + 1, at + 1}, {at + 1, at + side + 1, at + side + 2}});
    }
  }
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a test must repeat.
  std::ranges::shuffle(triangles, std::mt19937(2));
  std::vector<std::uint32_t> indices;
  for (const auto& triangle : triangles) {
    indices.append_range(triangle);
  }
  GltfFile file;
  return file.glb(
      R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"targets": [{"POSITION": 0}],
    "attributes": {"POSITION": $, "NORMAL": $, "TEXCOORD_1": $, "JOINTS_0": $, "WEIGHTS_0": $}, "indices": $}]}])",
      {file.floats("VEC3", positions), file.floats("VEC3", normals), file.floats("VEC2", places),
       file.integers("VEC4", joints), file.floats("VEC4", weights),
       file.integers("SCALAR", indices)});
}

TEST_F(ModelMesh, IsOrderedForTheCacheAndEveryStreamFollows) {
  const ModelData model = cook_model("assets/a.glb", hills_glb(40));
  const Mesh& mesh = model.meshes[0];
  ASSERT_EQ(mesh.indices.count, 6 * 40 * 40);
  std::vector<std::uint32_t> missed;  // A queue of the last 16 is the cache.
  std::uint32_t unseen = 0;
  for (const std::uint32_t index : mesh.indices.of(model.indices)) {
    ASSERT_LE(index, unseen);
    unseen += index == unseen ? 1 : 0;
    if (!std::ranges::contains(missed.end() - std::min<std::ptrdiff_t>(16, std::ssize(missed)),
                               missed.end(), index)) {
      missed.push_back(index);
    }
  }
  EXPECT_LT(missed.size(),
            0.75 * 2 * 40 * 40);  // For each triangle, 0.5 is the least and 3 the most.
  for (std::size_t vertex = 0; vertex < mesh.vertices.count; ++vertex) {
    const Vec3 position = unpack_position(mesh.vertices.of(model.vertices)[vertex], mesh.grid);
    ASSERT_EQ(model.second_uvs[vertex], Vec2(position.x, position.z));
    ASSERT_EQ(model.influences[vertex].joint, position.x);
  }
  ASSERT_EQ(model.deltas.size(), mesh.vertices.count - 1);
  for (const MorphDelta& delta : model.deltas) {
    ASSERT_TRUE(near(unpack_position(model.vertices[delta.vertex], mesh.grid), delta.position));
  }
}

TEST_F(ModelMesh, LevelsHalveKeepTheOutlineAndStrayAboutAsFarAsTheySay) {
  const ModelData model = cook_model("assets/a.glb", hills_glb(40));
  Mesh mesh = model.meshes[0];
  ASSERT_GE(mesh.levels.count, 3);
  float last_error = 0;
  for (const MeshLevel& level : mesh.levels.of(model.levels)) {
    EXPECT_LE(level.indices.count, 0.75 * mesh.indices.count);
    EXPECT_GT(level.error, std::exchange(last_error, level.error));
    mesh.indices = level.indices;
    const std::vector<Vertex> corners = corners_in(model, mesh);
    float area = 0;
    float furthest = 0;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
      const std::array at = {corners[first].position, corners[first + 1].position,
                             corners[first + 2].position};
      const Vec3 middle = (at[0] + at[1] + at[2]) / 3.0F;
      area += glm::cross(at[1] - at[0], at[2] - at[0]).y / 2;
      furthest = std::max(furthest, std::abs(middle.y - hill(middle.x, middle.z)));
    }
    EXPECT_FLOAT_EQ(area, 40 * 40);
    EXPECT_LT(furthest, 3 * level.error + 0.01F);  // The full mesh is that far from the hills.
    EXPECT_GT(furthest, level.error / 3);
  }
}

/// What a view of three elements adds to say that they are compressed.
std::string with_meshopt(std::string_view mode, std::string_view filter, std::size_t stride,
                         std::size_t offset, std::size_t length) {
  return text(R"(, "extensions": {{"KHR_meshopt_compression": {{"buffer": 0, "byteOffset": {},
    "byteLength": {}, "mode": "{}", "filter": "{}", "byteStride": {}, "count": 3}}}})",
              offset, length, mode, filter, stride);
}

TEST_F(ModelMesh, MeshoptIsDecodedWithItsFilters) {
  GltfFile file;
  std::array<unsigned char, 1024> packed{};
  const auto add = [&](std::string_view mode, std::string_view filter, std::size_t stride,
                       std::size_t length) {
    const std::string extra = with_meshopt(mode, filter, stride, file.size(), length);
    return text(R"(, "bufferView": {})",
                file.view({reinterpret_cast<char*>(packed.data()), length}, extra));
  };
  const auto attribute = [&](const void* data, std::string_view filter, std::size_t stride) {
    return add("ATTRIBUTES", filter, stride,
               meshopt_encodeVertexBuffer(packed.data(), packed.size(), data, 3, stride));
  };
  // A mantissa of 24 bits, below an exponent of 8.
  const std::array<std::uint32_t, 9> positions = {0, 0, 0, 0x02000003, 0, 0, 0, 0xff000001, 0};
  // On the octahedron, with the number that stands for 1 third.
  const std::array<std::int8_t, 12> tangents = {0,   127, 127, 127, 0,   127,
                                                127, 127, 0,   127, 127, 127};
  const std::array<std::uint32_t, 3> indices = {2, 1, 0};
  const std::string glb = file.glb(
      R"("extensionsRequired": ["KHR_meshopt_compression"], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": $, "NORMAL": $, "TANGENT": $}, "indices": $}]}])",
      {file.accessor("VEC3", 5126, 3, attribute(positions.data(), "EXPONENTIAL", 12)),
       file.floats("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1}),
       file.accessor("VEC4", 5120, 3,
                     attribute(tangents.data(), "OCTAHEDRAL", 4) + R"(, "normalized": true)"),
       file.accessor(
           "SCALAR", 5123, 3,
           add("INDICES", "NONE", 2,
               meshopt_encodeIndexSequence(packed.data(), packed.size(), indices.data(), 3)))});
  const ModelData model = cook_model("assets/a.glb", glb);
  EXPECT_EQ(drawn_by(model), (std::vector<Vec3>{{0, 0.5F, 0}, {12, 0, 0}, {0, 0, 0}}));
  EXPECT_TRUE(near(Vec3(corners_in(model, model.meshes[0])[0].tangent), {0, 1, 0}));
  EXPECT_TRUE(contains(fault_of("assets/a.glb", replaced(glb, "OCTAHEDRAL", "QUATERNION")),
                       "cannot have 3 elements of 4 bytes"));
  EXPECT_TRUE(contains(fault_of("assets/a.glb", replaced(glb, "Stride\": 12", "Stride\": 64")),
                       "compressed data is damaged"));
}

TEST_F(ModelMesh, DracoIsDecoded) {
  const std::vector<Vec3> corners = {{0, 0, 0}, {3, 0, 0}, {0, 2, 1}};
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(1);
  builder.SetAttributeValuesForFace(
      builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
      draco::FaceIndex(0), corners.data(), &corners[1], &corners[2]);
  draco::EncoderBuffer packed;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &packed).ok());
  GltfFile file;
  const std::string glb =
      file.glb(R"("extensionsRequired": ["KHR_draco_mesh_compression"], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": $}, "extensions":
      {"KHR_draco_mesh_compression": {"bufferView": $, "attributes": {"POSITION":0}}}}]}])",
               {file.accessor("VEC3", 5126, 3, ""), file.view({packed.data(), packed.size()})});
  EXPECT_TRUE(same_points(drawn_by(cook_model("assets/a.glb", glb)), corners));
  EXPECT_TRUE(contains(fault_of("assets/a.glb", replaced(glb, "POSITION\":0", "POSITION\":7")),
                       "no such attribute"));
  EXPECT_TRUE(contains(fault_of("assets/a.glb", replaced(glb, "DRACO", "DRACU")),
                       "compressed data is damaged"));
}

TEST_F(ModelMesh, DracoCannotClaimMuchMemory) {
  GltfFile file;
  const std::string header("DRACO\2\2\1\1\0\0\0\xff\xff\xff\x7f\xff\xff\xff\x7f", 20);
  const std::string glb = file.glb(R"("meshes": [{"primitives": [{"attributes": {"POSITION": $},
    "extensions": {"KHR_draco_mesh_compression": {"bufferView": $, "attributes": {}}}}]}])",
                                   {file.accessor("VEC3", 5126, 3, ""), file.view(header)});
  EXPECT_TRUE(contains(fault_of("assets/a.glb", glb), "over the limit of"));
}

TEST_F(ModelMesh, ASmallFileCannotClaimMuchMemory) {
  GltfFile file;
  file.floats("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0});
  const int huge = file.accessor("VEC3", 5126, 24'000'000, "");
  for (const char* const members :
       {R"("meshes": [{"primitives": [{"attributes": {"POSITION": $}}]}])",
        R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0,
              "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": $}}}}])"}) {
    EXPECT_TRUE(contains(fault_of("assets/a.glb", file.glb(members, {huge})), "over the limit of"));
  }
}

}  // namespace
}  // namespace helio::testing
