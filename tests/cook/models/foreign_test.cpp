// FBX and OBJ.
#include <zlib.h>

#include "helio/anim/clip_data.hpp"
#include "helio/scene/node.hpp"
#include "helio/scene/skeleton_data.hpp"
#include "tests/cook/models/model_files.hpp"

namespace helio::testing {
namespace {

using ForeignModel = ModelProject;

constexpr std::string_view square_obj = R"(mtllib my paints.mtl
o Tile
v 0 0 0
v 2 0 0
v 2 1 0
v 0 1 0
vt 0 0
vt 1 0.25
usemtl Paint
f 1/1 2/2 3/1 -1/1
)";

TEST_F(ForeignModel, AnObjHasItsMaterialAndFindsATextureByItsName) {
  write("assets/art/wood.png", grey_png(9));
  write("assets/my paints.mtl",
        "\xef\xbb\xbfnewmtl Paint\r\nKd 0.5 0.5 0.5\r\nd 0.25\r\nNs 250\r\nmap_Kd "
        "C:\\Users\\Zoë\\wood.png\r\n");
  const ModelData model = cook_model("assets/a.obj", square_obj);
  EXPECT_EQ(said, "");
  EXPECT_TRUE(
      same_points(drawn_by_prefab("assets/a.obj"), {{0, 0, 0}, {2, 0, 0}, {2, 1, 0}, {0, 1, 0}}));
  for (const Vertex& corner : corners_in(model, model.meshes[0])) {
    EXPECT_EQ(corner.normal, Vec3(0, 0, 1));
    EXPECT_EQ(corner.uv, corner.position == Vec3(2, 0, 0) ? Vec2(1, 0.75F) : Vec2(0, 1));
  }
  const Material material = model.materials[0];
  EXPECT_EQ(material.base_color_texture.texture, record("assets/art/wood.png").guid);
  EXPECT_EQ(
      std::tuple(material.base_color, material.alpha_mode, material.roughness, material.metallic),
      std::tuple(Color{1, 1, 1, 0.25F}, AlphaMode::Blend, 0.5F, 0.0F));
  EXPECT_EQ(*must(inspect("assets/a.obj")).find("files"),
            Value(Value::Array{"art/wood.png", "my paints.mtl"}));

  const std::uint64_t clean = record("assets/a.obj#mesh/Tile").content;
  std::string saved = "\xef\xbb\xbf";
  for (const char letter : square_obj) {
    saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  cook_model("assets/a.obj", saved);
  EXPECT_EQ(record("assets/a.obj#mesh/Tile").content, clean);
}

TEST_F(ForeignModel, WhatIsMissingOrOutsideTheAssetsIsAWarningUntilItIsThere) {
  write("secret.mtl", "newmtl Paint\nKd 1 0 0\n");
  for (const std::string& library :
       {std::string("../secret.mtl"), (*this / "secret.mtl").string()}) {
    const ModelData model =
        cook_model("assets/a.obj", replaced(std::string(square_obj), "my paints.mtl", library));
    EXPECT_TRUE(contains(said, "its materials are left out"));
    EXPECT_GT(model.materials[0].base_color.g, 0);
  }
  write("assets/secret.mtl", "newmtl Paint\nKd 1 0 0\nmap_Kd wood.psd\n");
  write("assets/wood.psd", "8BPS");
  must_cook();
  EXPECT_TRUE(contains(said, "wood.psd\": it is left out"));
  EXPECT_EQ(model("assets/a.obj").materials[0].base_color, (Color{1, 0, 0}));
  EXPECT_TRUE(contains(fault_of("assets/a.obj", "v 0 0 0\nf 1 2 3\n"), "out of range"));
  EXPECT_TRUE(contains(fault_of("assets/a.obj", "# Nothing.\n"), "OBJ with a vertex"));
}

/// Model 1 has the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), which is geometry 2.
std::string fbx_file(std::string_view properties, std::string_view objects = {},
                     std::string_view links = {},
                     std::string_view settings = R"(P: "UnitScaleFactor", "double", "", "",100)") {
  return text(R"(; FBX 7.4.0 project file
FBXHeaderExtension: {{
FBXVersion: 7400
}}
GlobalSettings: {{
Properties70: {{
{}
}}
}}
Objects: {{
Model: 1, "Model::Flag", "Mesh" {{
Properties70: {{
{}
}}
}}
Geometry: 2, "Geometry::", "Mesh" {{
Vertices: *9 {{ a: 0,0,0,1,0,0,0,1,0 }}
PolygonVertexIndex: *3 {{ a: 0,1,-3 }}
}}
{}
}}
Connections: {{
C: "OO",1,0
C: "OO",2,1
{}
}}
)",
              settings, properties, objects, links);
}

TEST_F(ForeignModel, AnFbxIsTurnedToYUpAndMetres) {
  const std::string z_up_in_inches = R"(P: "UnitScaleFactor", "double", "", "",2.54
    P: "UpAxis", "int", "", "",2
    P: "FrontAxis", "int", "", "",1
    P: "FrontAxisSign", "int", "", "",-1)";
  const auto cook_with = [&](std::string_view settings) {
    return cook_model(
        "assets/a.fbx",
        fbx_file(R"(P: "Lcl Translation", "Lcl Translation", "", "A",0,0,10)", {}, {}, settings));
  };
  EXPECT_TRUE(same_points(drawn_by(cook_with(z_up_in_inches)),
                          {{0, 0.254F, 0}, {0.0254F, 0.254F, 0}, {0, 0.254F, -0.0254F}}));
  EXPECT_TRUE(near(component_of<Transform>(scene("assets/a.fbx#scene")[0]).scale, Vec3(1)));
  const ModelData left_handed = cook_with(replaced(z_up_in_inches, ",-1", ",1"));
  EXPECT_TRUE(same_points(drawn_by(left_handed),
                          {{0, 0.254F, 0}, {0.0254F, 0.254F, 0}, {0, 0.254F, 0.0254F}}));
}

constexpr std::string_view take_of_two_seconds = R"(AnimationStack: 10, "AnimStack::Wave", "" {
Properties70: {
P: "LocalStart", "KTime", "Time", "",46186158000
P: "LocalStop", "KTime", "Time", "",138558474000
}
}
AnimationLayer: 11, "AnimLayer::", "" {
}
AnimationCurveNode: 12, "AnimCurveNode::", "" {
}
AnimationCurve: 13, "AnimCurve::", "" {
KeyTime: *2 { a: 46186158000,138558474000 }
KeyValueFloat: *2 { a: 0,180 }
KeyAttrFlags: *1 { a: FLAGS }
KeyAttrDataFloat: *4 { a: 1127481344,0,218434821,0 }
KeyAttrRefCount: *1 { a: 2 }
}
)";

std::string take_links(int target, std::string_view property, std::string_view axis) {
  return text(
      "C: \"OO\",11,10\nC: \"OO\",12,11\nC: \"OP\",12,{},\"{}\"\nC: \"OP\",13,12,\"d|{}\"\n",
      target, property, axis);
}

TEST_F(ForeignModel, AnFbxNodeTurnsAboutItsPivotAsItsCurveSays) {
  const auto degrees_at = [&](const char* flags, float time) {
    const std::string file = fbx_file(R"(P: "RotationPivot", "Vector3D", "", "",1,0,0)",
                                      replaced(std::string(take_of_two_seconds), "FLAGS", flags),
                                      take_links(1, "Lcl Rotation", "Z"));
    const std::vector<Vec3> corners = drawn_by(
        cook_model("assets/a.fbx", file, text(R"("animation": "Wave", "time": {})", time)));
    EXPECT_TRUE(near(corners[1], {1, 0, 0}, 1e-3F));
    return glm::degrees(std::atan2(-corners[0].y, 1 - corners[0].x));
  };
  EXPECT_NEAR(degrees_at("4", 0.51F), 45.9, 0.05);  // Linear.
  EXPECT_NEAR(degrees_at("2", 1.99F), 0, 0.05);     // Stepped.
  // Cubic, with automatic slopes, and then leaving at 180° a second. The weights are Hermite's.
  EXPECT_NEAR(degrees_at("24840", 0.5F), 180 * 10 / 64.0, 0.05);
  EXPECT_NEAR(degrees_at("1032", 0.5F), 180 * 10 / 64.0 + 180 * 2 * 9 / 64.0, 0.05);
  EXPECT_EQ(must(decode_clip(cooked("assets/a.fbx#animation/Wave"))).duration, 2);
}

TEST_F(ForeignModel, AnFbxHasItsSkinAndBlendShapes) {
  const std::string objects = replaced(std::string(take_of_two_seconds), "FLAGS", "4") + R"(
Model: 3, "Model::Bone", "LimbNode" {
Properties70: {
P: "Lcl Translation", "Lcl Translation", "", "A",0,0,7
}
}
Deformer: 4, "Deformer::", "Skin" {
}
Deformer: 5, "SubDeformer::", "Cluster" {
Indexes: *1 { a: 1 }
Weights: *1 { a: 1 }
Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,-2,1 }
TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,2,1 }
}
Deformer: 6, "Deformer::Face", "BlendShape" {
}
Deformer: 7, "SubDeformer::Face.Tall", "BlendShapeChannel" {
DeformPercent: 50
}
Geometry: 8, "Geometry::Tall", "Shape" {
Indexes: *1 { a: 2 }
Vertices: *3 { a: 0,4,0 }
})";
  const std::string file =
      fbx_file({}, objects, take_links(7, "DeformPercent", "DeformPercent") + R"(C: "OO",3,0
C: "OO",4,2
C: "OO",5,4
C: "OO",3,5
C: "OO",6,2
C: "OO",7,6
C: "OO",8,7)");
  const ModelData model = cook_model("assets/a.fbx", file);
  EXPECT_TRUE(same_points(drawn_by(model), {{0, 0, 0}, {1, 0, 5}, {0, 3, 0}}));
  EXPECT_EQ(model.names, "Tall");
  cook_model("assets/a.fbx", file, R"("animation": "Wave", "time": 1)");
  EXPECT_TRUE(same_points(drawn_by_prefab("assets/a.fbx"), {{0, 0, 0}, {1, 0, 5}, {0, 4.6F, 0}}));
}

TEST_F(ForeignModel, AnFbxOfVersion6HasItsMeshMaterialAndTake) {
  const ModelData model = cook_model("assets/a.fbx", R"(; FBX 6.1.0 project file
FBXHeaderExtension: { FBXVersion: 6100 }
Objects: {
  Model: "Model::Flag", "Mesh" {
    Properties60: { Property: "Lcl Scaling", "Lcl Scaling", "A+",2,2,2 }
    Shading: Y
    Vertices: 0,0,0,100,0,0
              ,0,100,0
    PolygonVertexIndex: 0,1,-3
    LayerElementMaterial: 0 { MappingInformationType: "AllSame" ReferenceInformationType: "IndexToDirect" Materials: 0 }
    Layer: 0 { LayerElement: { Type: "LayerElementMaterial" TypedIndex: 0 } }
  }
  Material: "Material::Red", "" { Properties60: { Property: "DiffuseColor", "ColorRGB", "",1,0,0 } }
}
Connections: {
  Connect: "OO", "Model::Flag", "Model::Scene"
  Connect: "OO", "Material::Red", "Model::Flag"
}
Takes: { Take: "Rise" { LocalTime: 0,46186158000
  Model: "Model::Flag" { Channel: "Transform" { Channel: "T" {
    Channel: "Y" { Default: 0 Key: 0,0,L,46186158000,400,U,s,0,0,n } } } } } }
)",
                                     R"("animation": "Rise", "time": 0.25)");
  EXPECT_TRUE(same_points(drawn_by(model), {{0, 1, 0}, {2, 1, 0}, {0, 3, 0}}));
  EXPECT_EQ(model.materials[0].base_color, (Color{1, 0, 0}));
}

struct BinaryRecord {
  std::string name;
  std::vector<std::string> values;
  std::vector<BinaryRecord> children;
};

void write_binary(const BinaryRecord& record, std::string& file) {
  const std::size_t start = file.size();
  const std::string values =
      join(std::vector<std::string_view>(record.values.begin(), record.values.end()), "");
  file += bytes_of<std::uint64_t>({0, record.values.size(), values.size()}) +
          static_cast<char>(record.name.size()) + record.name + values;
  for (const BinaryRecord& child : record.children) {
    write_binary(child, file);
  }
  file.append(record.children.empty() ? 0 : 25, '\0');
  file.replace(start, 8, bytes_of<std::uint64_t>({file.size()}));
}

template <class T>
std::string deflated_array(char type, std::initializer_list<T> numbers) {
  std::array<Bytef, 256> packed{};
  uLongf size = packed.size();
  compress(packed.data(), &size, reinterpret_cast<const Bytef*>(numbers.begin()),
           numbers.size() * sizeof(T));
  return type + bytes_of({static_cast<int>(numbers.size()), 1, static_cast<int>(size)}) +
         std::string(packed.begin(), packed.begin() + static_cast<int>(size));
}

TEST_F(ForeignModel, ABinaryFbxHasItsCompressedKeysAndItsRepeatedNames) {
  const auto string = [](std::string_view value) {
    return "S" + bytes_of({static_cast<int>(value.size())}) + std::string(value);
  };
  const auto id = [](std::int64_t number) { return "L" + bytes_of({number}); };
  const auto object = [&](const char* kind, int number, const char* name,
                          std::vector<BinaryRecord> children = {
                              {"Version", {"I" + bytes_of({1})}}}) {
    return BinaryRecord{kind,
                        {id(number), string(name + std::string("\0\1", 2) + kind), string("Mesh")},
                        std::move(children)};
  };
  BinaryRecord links{"Connections"};
  for (const auto& [from, to] : {std::pair(1, 0), {2, 0}, {3, 1}, {4, 2}, {5, 4}, {7, 6}, {8, 7}}) {
    links.children.push_back({"C", {string("OO"), id(from), id(to)}});
  }
  links.children.push_back({"C", {string("OP"), id(8), id(4), string("Lcl Translation")}});
  links.children.push_back({"C", {string("OP"), id(9), id(8), string("d|Z")}});
  const BinaryRecord objects{
      "Objects",
      {},
      {object("Model", 1, "Left"), object("Model", 2, "Right"), object("Model", 3, "Hand"),
       object("Model", 4, "Hand"),
       object("Geometry", 5, "",
              {{"Vertices", {deflated_array<double>('d', {0, 0, 0, 100, 0, 0, 0, 100, 0})}},
               {"PolygonVertexIndex", {deflated_array('i', {0, 1, -3})}}}),
       object("AnimationStack", 6, "Reach"), object("AnimationLayer", 7, ""),
       object("AnimationCurveNode", 8, ""),
       object("AnimationCurve", 9, "",
              {{"KeyTime", {deflated_array<std::int64_t>('l', {0, 46186158000})}},
               {"KeyValueFloat", {deflated_array<float>('f', {0, 600})}}})}};
  std::string file = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + bytes_of({7500});
  for (const BinaryRecord& record :
       {{"FBXHeaderExtension", {}, {{"FBXVersion", {"I" + bytes_of({7500})}}}}, objects, links}) {
    write_binary(record, file);
  }
  cook_model("assets/a.fbx", file.append(25, '\0'), R"("animation": "Reach", "time": 0.5)");
  EXPECT_TRUE(same_points(drawn_by_prefab("assets/a.fbx"), {{0, 0, 3}, {1, 0, 3}, {0, 1, 3}}));
  EXPECT_EQ(*must(inspect("assets/a.fbx")).find("uids"),
            Value(Value::Array{"Left", "Left:Hand", "Right", "Right:Hand"}));
}

TEST_F(ForeignModel, AnFbxThatWouldCrashItsReaderIsRefused) {
  const std::string whole = fbx_file({});
  std::string nested = whole;
  for (int depth = 0; depth < 100'000; ++depth) {
    nested += "A: {\n";
  }
  const std::pair<std::string, std::string_view> cases[] = {
      {fbx_file({}, {}, "C: \"OO\",1,1"), "its own ancestor"},
      {fbx_file({}, {}, "C: \"XY\",1,1"), "its own ancestor"},
      {fbx_file({}, {}, "C: \"OP\",1,1,\"\""), "its own ancestor"},
      {replaced(fbx_file({}, {}, "C: \"OO\",1,1"), "Model: 1", "Mo: 1"), "its own ancestor"},
      {fbx_file({}, {}, "C: \"OO\",1$,1"), "not a whole number"},
      {replaced(whole, "Model: 1", "Model: 1$"), "not a whole number"},
      {whole + "Connections: {\n}\n", "two sections"},
      {nested, "does not belong here"},
      {replaced(whole, "*9", "*900000000"), "over the limit"},
      {whole.substr(0, whole.size() / 2), "cut short"},
      {std::string("Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0\xff\xff", 29), "cut short"},
      {replaced(whole, "7400", "5000"), "version 5000"}};
  for (const auto& [file, cause] : cases) {
    EXPECT_TRUE(contains(fault_of("assets/a.fbx", file), cause));
  }
}

/// An OBJ file declares neither its unit nor which way is up, and is imported as metres with Y up.
/// These say what each was exported in, which was that of the program that made it.
struct Twin {
  std::string fbx;
  std::string obj;
  float metres = 1;
  bool z_up = false;
  std::string animation;
  float time =
      0;  ///< The frame in the OBJ's name, less the take's first, over the file's frame rate.
};

TEST_F(ForeignModel, EachSampleFbxHasTheBoundsOfItsObjTwin) {
  HELIO_NEED_SAMPLES(samples);
  const std::string sausage = "ufbx/blender_279_sausage_7400_binary";
  const std::string skin = "ufbx/max_transformed_skin_7500_binary";
  const std::string character = "ufbx/maya_kenney_character_7700_binary";
  const Twin twins[] = {
      {"kaykit-dungeon/barrel_large", "kaykit-dungeon/barrel_large"},
      {"kaykit-dungeon/stairs", "kaykit-dungeon/stairs"},
      {"kaykit-dungeon/torch_lit", "kaykit-dungeon/torch_lit"},
      {"kaykit-dungeon/wall_doorway", "kaykit-dungeon/wall_doorway"},
      {"ufbx/blender_279_ball_7400_binary", "ufbx/blender_279_ball_0_obj"},
      {"ufbx/blender_282_suzanne_7400_binary", "ufbx/blender_282_suzanne"},
      // These two are one scene. The OBJ that has all of it is, despite its name, the one with Z
      // up.
      {"ufbx/blender_340_y_up_7400_binary", "ufbx/blender_340_y_up", 1, true},
      {"ufbx/blender_340_z_up_7400_binary", "ufbx/blender_340_y_up", 1, true},
      {"ufbx/maya_pivots_7500_binary", "ufbx/maya_pivots", 0.01F},
      {sausage, "ufbx/blender_279_sausage_base_0", 1, false, "Skeleton|Base", 0},
      {sausage, "ufbx/blender_279_sausage_spin_15", 1, false, "Skeleton|Spin", 15 / 24.0F},
      {sausage, "ufbx/blender_279_sausage_wiggle_20", 1, false, "Skeleton|Wiggle", 20 / 24.0F},
      {skin, "ufbx/max_transformed_skin_5", 0.01F, true, "Take 001", 5 / 30.0F},
      {skin, "ufbx/max_transformed_skin_15", 0.01F, true, "Take 001", 15 / 30.0F},
      {character, "ufbx/maya_kenney_character_4", 0.01F, false, "Take 001", 4 / 24.0F},
      {character, "ufbx/maya_kenney_character_9", 0.01F, false, "Take 001", 9 / 24.0F}};
  const Path folder = samples / "other-models";
  for (const auto& [fbx, obj, metres, z_up, animation, time] : twins) {
    const Box written = bounds_in(must(inspect_file(folder / (obj + ".obj"))));
    Box expected;
    for (const Vec3 corner : {written.min * metres, written.max * metres}) {
      expected.include(z_up ? Vec3(corner.x, corner.z, -corner.y) : corner);
    }
    const Box actual = bounds_in(must(inspect_file(folder / (fbx + ".fbx"), animation, time)));
    EXPECT_TRUE(near(actual.min, expected.min, 2e-4F * glm::length(expected.size()))) << obj;
    EXPECT_TRUE(near(actual.max, expected.max, 2e-4F * glm::length(expected.size()))) << obj;
  }
  // The other OBJ has Y up, and only the cube.
  const Path cube = folder / "ufbx/blender_340_z_up";
  cook_model("assets/a.fbx", as_text(must(read_file(cube.string() + "_7400_binary.fbx"))));
  const Affine placed = to_affine(component_of<Transform>(scene("assets/a.fbx#scene")[0]));
  const std::vector<Vec3> corners = drawn_by(model("assets/a.fbx#mesh/Cube"), placed);
  EXPECT_TRUE(same_points(
      corners,
      drawn_by(cook_model("assets/a.obj", as_text(must(read_file(cube.string() + ".obj")))))));
}

TEST_F(ForeignModel, TheSampleCubeIsTheSameInEachVersionAndFormOfFbx) {
  HELIO_NEED_SAMPLES(samples);
  std::set<std::uint64_t> contents;
  for (const char* const form : {"7500_binary", "7500_ascii", "6100_binary", "6100_ascii"}) {
    const Bytes file = must(read_file(samples / text("other-models/ufbx/maya_cube_{}.fbx", form)));
    EXPECT_EQ(cook_model("assets/a.fbx", as_text(file)).vertices.size(), 24);
    contents.insert(record("assets/a.fbx").content);
  }
  EXPECT_EQ(contents.size(), 1);
}

}  // namespace
}  // namespace helio::testing
