// FBX 6 differs from 7 in form more than in content: objects are linked by name and not by number,
// a mesh is inside its model, arrays are plain lists, and animation is a tree of channels.
#include <algorithm>
#include <cmath>
#include <map>

#include "helio/cook/assimp/fbx_tree.hpp"

namespace helio::foreign {
namespace {

constexpr std::array<std::string_view, 19> array_names = {"Binormals",
                                                          "ColorIndex",
                                                          "Colors",
                                                          "Edges",
                                                          "Indexes",
                                                          "KeyTime",
                                                          "KeyValueFloat",
                                                          "Materials",
                                                          "Normals",
                                                          "NormalsIndex",
                                                          "PolygonVertexIndex",
                                                          "Smoothing",
                                                          "Tangents",
                                                          "Transform",
                                                          "TransformLink",
                                                          "UV",
                                                          "UVIndex",
                                                          "Vertices",
                                                          "Weights"};

bool is_array(const FbxRecord& record) {
  return std::ranges::contains(array_names, record.name);
}

void write_value(const FbxValue& value, std::string& out) {
  if (const auto* const integer = std::get_if<std::int64_t>(&value)) {
    out += std::to_string(*integer);
  } else if (const auto* const number = std::get_if<double>(&value)) {
    out += text("{}", std::isfinite(*number) ? *number : 0.0);
  } else {
    std::string quoted = std::get<std::string>(value);
    std::ranges::replace(quoted, '"', '\'');
    out += '"' + quoted + '"';
  }
}

void write_record(const FbxRecord& record, std::string& out) {
  const bool property = record.name == "Property";
  out += property ? "P" : record.name == "Properties60" ? "Properties70" : record.name;
  out += is_array(record) ? text(": *{} {{\na: ", record.values.size()) : ": ";
  for (std::size_t index = 0; index < record.values.size(); ++index) {
    // A property of FBX 7 has a second name for its type.
    out += index == 0 ? "" : property && index == 2 ? ",\"\"," : ",";
    write_value(record.values[index], out);
  }
  if (is_array(record)) {
    out += "\n}";
  } else if (!record.children.empty() || record.values.empty()) {
    out += " {\n";
    for (const FbxRecord& child : record.children) {
      write_record(child, out);
    }
    out += "}";
  }
  out += '\n';
}

class Upgrade {
 public:
  Upgrade(const FbxRecord& file, std::vector<Error>& warnings) : warnings_(warnings) {
    for (const FbxRecord& object : file["Objects"].children) {
      convert_object(object);
    }
    for (const FbxRecord& link : file["Connections"].children) {
      convert_link(link);
    }
    link_textures();
    for (const FbxRecord& take : file["Takes"].children) {
      if (take.name == "Take") {
        convert_take(take);
      }
    }
  }

  FbxRecord objects{"Objects"};
  FbxRecord links{"Connections"};

 private:
  struct Known {
    std::int64_t id = 0;
    std::string_view kind;
    std::int64_t geometry = 0;
    std::vector<std::int64_t> materials;
    std::vector<std::int64_t> textures;
  };

  std::int64_t add(std::string kind, std::string_view name, std::string_view subclass,
                   std::vector<FbxRecord> children = {}) {
    const std::int64_t id = std::ssize(objects.children) + 1;
    objects.children.push_back(
        {std::move(kind), {id, std::string(name), std::string(subclass)}, std::move(children)});
    return id;
  }

  void link(std::int64_t from, std::int64_t to, std::string_view property = {}) {
    links.children.push_back({"C", {property.empty() ? "OO" : "OP", from, to}});
    if (!property.empty()) {
      links.children.back().values.emplace_back(std::string(property));
    }
  }

  void convert_object(const FbxRecord& object) {
    constexpr std::array<std::string_view, 4> kinds = {"Model", "Material", "Texture", "Deformer"};
    if (!std::ranges::contains(kinds, object.name) || known_.contains(object.string(0))) {
      return;
    }
    std::vector<FbxRecord> own;
    std::vector<FbxRecord> mesh;
    for (const FbxRecord& child : object.children) {
      if (child.name == "Shape") {
        warnings_.push_back(
            {{}, {}, "its blend shapes are left out; export it as FBX 2011 or later"});
      } else {
        const bool of_mesh =
            object.name == "Model" && (is_array(child) || child.name.starts_with("Layer"));
        (of_mesh ? mesh : own).push_back(child);
      }
    }
    Known& known = known_[object.string(0)];
    known = {add(object.name, object.string(0), object.string(1), std::move(own)), object.name};
    if (object.string(1) == "Mesh" && !object["PolygonVertexIndex"].values.empty()) {
      const std::string_view name = object.string(0).substr(object.string(0).find_last_of(':') + 1);
      known.geometry = add("Geometry", text("Geometry::{}", name), "Mesh", std::move(mesh));
      link(known.geometry, known.id);
    }
  }

  void convert_link(const FbxRecord& old) {
    const auto from = known_.find(old.string(1));
    const auto to = known_.find(old.string(2));
    if (from == known_.end()) {
      return;
    }
    const Known& source = from->second;
    if (to == known_.end()) {
      if (old.string(2) == "Model::Scene" && source.kind == "Model") {
        link(source.id, 0);
      }
      return;
    }
    Known& target = to->second;
    if (source.kind == "Texture" && target.kind == "Model") {
      target.textures.push_back(source.id);
    } else if (source.kind == "Deformer" && target.geometry != 0) {
      link(source.id, target.geometry);
    } else {
      link(source.id, target.id, old.string(3));
    }
    if (source.kind == "Material") {
      target.materials.push_back(source.id);
    }
  }

  /// A texture belongs to the model, and goes with its material of the same rank.
  void link_textures() {
    std::map<std::int64_t, std::int64_t> texture_of;
    for (const auto& [name, model] : known_) {
      for (std::size_t rank = 0; rank < std::min(model.materials.size(), model.textures.size());
           ++rank) {
        texture_of.emplace(model.materials[rank], model.textures[rank]);
      }
    }
    for (const auto& [material, texture] : texture_of) {
      link(texture, material, "DiffuseColor");
    }
  }

  /// A key is a time, a value, a capital letter for its curve, and what that kind of curve needs.
  std::int64_t add_curve(const FbxRecord& channel) {
    FbxRecord times{"KeyTime"};
    FbxRecord values{"KeyValueFloat"};
    const FbxRecord& keys = channel["Key"];
    for (std::size_t at = 2; at < keys.values.size(); ++at) {
      if (const std::string_view word = keys.string(at);
          word == "L" || word == "U" || word == "C") {
        times.values.emplace_back(keys.integer(at - 2));
        values.values.emplace_back(keys.number(at - 1));
      }
    }
    if (times.values.empty()) {
      times.values.emplace_back(0);
      values.values.emplace_back(channel["Default"].number(0));
    }
    return add("AnimationCurve", "AnimCurve::", "", {std::move(times), std::move(values)});
  }

  void convert_take(const FbxRecord& take) {
    constexpr std::array<std::array<std::string_view, 2>, 3> properties = {
        {{"T", "Lcl Translation"}, {"R", "Lcl Rotation"}, {"S", "Lcl Scaling"}}};
    const auto time = [&](const char* name, std::size_t index) {
      return FbxRecord{"Property", {name, "KTime", "", take["LocalTime"].integer(index)}};
    };
    const std::int64_t layer = add("AnimationLayer", "AnimLayer::", "");
    link(layer, add("AnimationStack", text("AnimStack::{}", take.string(0)), "",
                    {{"Properties60", {}, {time("LocalStart", 0), time("LocalStop", 1)}}}));
    for (const FbxRecord& model : take.children) {
      const auto target = known_.find(model.string(0));
      if (target == known_.end() || model["Channel"].string(0) != "Transform") {
        continue;
      }
      for (const FbxRecord& channel : model["Channel"].children) {
        for (const auto& [letter, property] : properties) {
          if (channel.string(0) == letter) {
            convert_channel(channel, layer, target->second.id, property);
          }
        }
      }
    }
  }

  void convert_channel(const FbxRecord& channel, std::int64_t layer, std::int64_t model,
                       std::string_view property) {
    const std::int64_t node =
        add("AnimationCurveNode", text("AnimCurveNode::{}", channel.string(0)), "");
    link(node, layer);
    link(node, model, property);
    for (const FbxRecord& axis : channel.children) {
      if (axis.name == "Channel") {
        link(add_curve(axis), node, text("d|{}", axis.string(0)));
      }
    }
  }

  std::vector<Error>& warnings_;
  std::map<std::string_view, Known> known_;  ///< By name.
};

}  // namespace

std::string upgrade_fbx(const FbxRecord& file, std::vector<Error>& warnings) {
  const Upgrade upgrade(file, warnings);
  std::string out = "; FBX 7.4.0\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n";
  write_record({"GlobalSettings", {}, file["Objects"]["GlobalSettings"].children}, out);
  write_record(upgrade.objects, out);
  write_record(upgrade.links, out);
  return out;
}

}  // namespace helio::foreign
