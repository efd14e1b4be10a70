// The forms that OBJ and MTL text may take.
#include "tests/cook/models/model_files.hpp"

namespace helio::testing {
namespace {

struct ObjText : ModelProject {
  std::vector<Vertex> corners_of_obj(std::string_view file) {
    const ModelData model = cook_model("assets/a.obj", file);
    return corners_in(model, model.meshes[0]);
  }

  Material material_of_mtl(std::string_view statements, std::string_view libraries = "a.mtl") {
    write("assets/a.mtl", text("newmtl Paint\n{}\n", statements));
    return cook_model(
               "assets/a.obj",
               text("mtllib {}\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Paint\nf 1 2 3", libraries))
        .materials[0];
  }
};

TEST_F(ObjText, EverySpellingOfATriangleGivesIt) {
  for (const char* const file : {
           "  v 0.5 0 0\n\tv\t1\t0\t0\n v 0 -0.25 0\n\t f 1 2 3",
           "v .5 0 0\nv +1. 0 1e-60\nv 0 -.25 0\nv 9 9 9\nf 1 2 3\n",
           "v 5E-1 0 0 2\rv 1 0 0 # Right.\rv 0 -0,25 0\rf -3 -2 -1 # All.\r",
           "# C:\\art\\\nv 0.5 \\\r\n0 0\nv 1 0 0\nv 0 -0.25 0\nf 1\\\n2 \\ \n 3\n",
           "v 0.5 0 0\nf -1 2 3\n\xef\xbb\xbfv 1 0 0\nv 0 -0.25 0\n",
           "v 0.5 0 0\nv 1 0 0\nv 0 -0.25 0\nvn -1.#IND00 nan 1\nf 1//1 2// 3/\n",
       }) {
    EXPECT_TRUE(same_points(drawn_by(cook_model("assets/a.obj", file)),
                            {{0.5F, 0, 0}, {1, 0, 0}, {0, -0.25F, 0}}))
        << file;
    EXPECT_EQ(said, "");
  }
}

TEST_F(ObjText, NumbersThatAreLeftOutTakeTheirDefaults) {
  const std::vector<Vertex> corners = corners_of_obj(
      "v 0 0 0 1 0 0 0.5\nv 1 0 0 0 1 0\nv 0 1 0\nvt 0.25\nvt 0.5 0.25 1\nf 1/1 2/2 3\n");
  EXPECT_TRUE(contains(said, "the alpha of vertex colours is left out"));
  ASSERT_EQ(corners.size(), 3U);
  const std::array uvs = {Vec2(0.25F, 1), Vec2(0.5F, 0.75F), Vec2(0, 1)};
  const std::array colors = {Vec4(1, 0, 0, 1), Vec4(0, 1, 0, 1), Vec4(1)};
  for (const Vertex& corner : corners) {
    const std::size_t index = corner.position.x > 0.5F ? 1 : (corner.position.y > 0.5F ? 2 : 0);
    EXPECT_EQ(corner.uv, uvs[index]);
    EXPECT_EQ(corner.color, colors[index]);
  }
}

TEST_F(ObjText, VerticesAloneArePointsWhateverNormalsThereAre) {
  EXPECT_EQ(cook_model("assets/a.obj", "v 0 0 0\nv 1 0 0\nvn 0 0 1\n").indices.size(), 2U);
}

TEST_F(ObjText, ABadNumberOrIndexIsRefusedWithItsLine) {
  for (const auto& [line, cause] : {std::pair("v 1 x 0", "\"x\" is not a number"),
                                    {"v 1 0", "`v` has 2 numbers"},
                                    {"v 1 nan 0", "not a finite number"},
                                    {"f 1 2 0", "the index 0 is out of range"},
                                    {"f 1 2 -3", "the index -3 is out of range"},
                                    {"f 1/1 2/2 1/1", "there are 1 `vt` lines"},
                                    {"f 1 2 1.5", "\"1.5\" is not an index"}}) {
    const std::string fault =
        fault_of("assets/a.obj", text("v 0 \\\n0 0\r\n\nv 1 0 0\nvt 0 0\n{}\n", line));
    EXPECT_TRUE(contains(fault, "assets/a.obj:6"));
    EXPECT_TRUE(contains(fault, cause));
  }
}

TEST_F(ObjText, AMapIsFoundAfterAnyOptions) {
  write("assets/t 1.png", grey_png(9));
  for (const char* const map :
       {"map_Kd t 1.png \t", "\tMAP_KD \"t 1.png\"", "map_Kd -s 2 t 1.png # Wood.",
        "map_Kd -cc on -mm 0 1 -t 1 1 -bm .5 -imfchan r t 1.png"}) {
    const Material material = material_of_mtl(map);
    EXPECT_EQ(material.base_color_texture.texture, record("assets/t 1.png").guid) << map;
    EXPECT_EQ(said, "");
  }
  // With V up, v becomes 3v + 0.25. With V down that is 1 - (3(1 - v) + 0.25).
  const TextureUse use =
      material_of_mtl("map_Kd -s 2 3 -clamp on -o .5 .25 0 t 1.png").base_color_texture;
  EXPECT_EQ(std::tuple(use.u_row, use.v_row, use.wrap_u),
            std::tuple(Vec3(2, 0, 0.5F), Vec3(0, 3, -2.25F), Wrap::Clamp));
}

TEST_F(ObjText, TheFirstLibraryWithAMaterialGivesIt) {
  write("assets/b c.mtl", "newmtl Other\nKd 0 0 1\n");
  write("assets/d.mtl", "newmtl Paint\nKd 0 1 0\nd 0.5\n");
  EXPECT_EQ(material_of_mtl("Kd .5", "b c.mtl a.mtl \"d.mtl\"").base_color,
            (Color{0.5F, 0.5F, 0.5F}));
  EXPECT_EQ(said, "");
  material_of_mtl("Kd red\nmap_Ks shine.png");
  EXPECT_TRUE(contains(said, "a.mtl:2: `Kd` is left out"));
  EXPECT_TRUE(contains(said, "a.mtl:3: `map_Ks` is left out"));
}

}  // namespace
}  // namespace helio::testing
