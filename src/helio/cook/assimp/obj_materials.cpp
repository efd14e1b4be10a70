#include <algorithm>
#include <array>

#include "helio/cook/assimp/obj_statements.hpp"
#include "helio/cook/assimp/obj_text.hpp"
#include "helio/cook/detail/project.hpp"

namespace helio::foreign {
namespace {

using MtlWords = std::span<const std::string_view>;

/// A keyword in lower case, and as Assimp is given it.
using Spelling = std::pair<std::string_view, std::string_view>;

constexpr std::array<Spelling, 7> factor_keywords = {{{"kd", "Kd"},
                                                      {"ke", "Ke"},
                                                      {"ns", "Ns"},
                                                      {"d", "d"},
                                                      {"tr", "Tr"},
                                                      {"pr", "Pr"},
                                                      {"pm", "Pm"}}};

constexpr std::array<Spelling, 8> map_keywords = {{{"map_kd", "map_Kd"},
                                                   {"map_ke", "map_Ke"},
                                                   {"map_emissive", "map_Ke"},
                                                   {"map_d", "map_d"},
                                                   {"bump", "bump"},
                                                   {"map_bump", "bump"},
                                                   {"norm", "norm"},
                                                   {"map_kn", "norm"}}};

std::string_view spelling_of(std::string_view keyword, std::span<const Spelling> spellings) {
  const auto found = std::ranges::find(spellings, keyword, &Spelling::first);
  return found != spellings.end() ? found->second : std::string_view();
}

/// Takes up to `most` from the start of `words`.
std::vector<double> take_decimals(MtlWords& words, std::size_t most) {
  std::vector<double> numbers;
  for (; !words.empty() && numbers.size() < most; words = words.subspan(1)) {
    const std::optional<double> number = decimal_in(words[0]);
    if (!number || !is_writable(*number)) {
      break;
    }
    numbers.push_back(*number);
  }
  return numbers;
}

struct MapStatement {
  std::string path;
  MapPlacement placement;
  bool clamps = false;
};

MapStatement read_map(MtlWords words) {
  constexpr std::array<std::string_view, 10> with_one_value = {
      "-blendu", "-blendv",     "-bm",      "-boost",  "-cc",
      "-clamp",  "-colorspace", "-imfchan", "-texres", "-type"};
  MapStatement map;
  while (words.size() > 2) {
    const std::string option = cooking::lower_case(words[0]);
    if (std::ranges::contains(with_one_value, option)) {
      map.clamps = option == "-clamp" ? cooking::lower_case(words[1]) == "on" : map.clamps;
      words = words.subspan(2);
    } else if (option == "-s" || option == "-o" || option == "-t" || option == "-mm") {
      MtlWords values = words.subspan(1, words.size() - 2);  // The last word is the file's.
      std::vector<double> numbers = take_decimals(values, option == "-mm" ? 2 : 3);
      words = words.subspan(1 + numbers.size());
      numbers.resize(2, option == "-s" ? 1 : 0);
      if (option == "-s" || option == "-o") {
        (option == "-s" ? map.placement.scale : map.placement.offset) =
            Vec2(numbers[0], numbers[1]);
      }
    } else {
      break;
    }
  }
  map.path = path_of_words(words);
  return map;
}

Status add_factor(std::string_view keyword, MtlWords words, CanonicalMtl& out) {
  const std::size_t width = keyword.starts_with('K') ? 3 : 1;
  words = words.subspan(!words.empty() && words[0] == "-halo" ? 1 : 0);
  std::vector<double> numbers = take_decimals(words, width);
  if (numbers.size() != width && (numbers.size() != 1 || !words.empty())) {
    return fail("it needs {}", width == 1 ? "a number" : "one number or three");
  }
  const double grey = numbers[0];
  numbers.resize(width, grey);
  out.text += keyword;
  for (const double number : numbers) {
    append_decimal(out.text, number);
  }
  out.text += '\n';
  return {};
}

/// Factors that helio has no use for are passed over.
Status add_property(const Statements& in, const std::string& material, CanonicalMtl& out) {
  const std::string keyword = cooking::lower_case(in.keyword());
  if (const std::string_view factor = spelling_of(keyword, factor_keywords); !factor.empty()) {
    return add_factor(factor, in.values(), out);
  }
  if (!keyword.starts_with("map_") && keyword != "bump" && keyword != "norm" && keyword != "disp" &&
      keyword != "decal" && keyword != "refl") {
    return {};
  }
  const MapStatement map = read_map(in.file_words());
  if (map.path.empty()) {
    return {};
  }
  const std::string_view kind = spelling_of(keyword, map_keywords);
  if (kind.empty()) {
    return fail("helio has no use for \"{}\" as that kind of map", map.path);
  }
  out.text += text("{} {}{}{}\n", kind, map.clamps ? "-clamp on " : "",
                   map.path.starts_with('-') ? "./" : "", map.path);
  out.placements[{material, std::string(kind)}] = map.placement;
  return {};
}

}  // namespace

CanonicalMtl canonical_mtl(std::span<const MaterialLibrary> libraries) {
  CanonicalMtl out{"# Assimp refuses a file of a few bytes.\n"};
  std::map<std::string, const MaterialLibrary*> definers;
  for (const MaterialLibrary& library : libraries) {
    if (library.text.starts_with("\xff\xfe") || library.text.starts_with("\xfe\xff")) {
      out.warnings.push_back(
          {{}, {}, text("{} is left out: it is UTF-16; save it as UTF-8", library.name)});
      continue;
    }
    std::optional<std::string> material;
    for (Statements in(library.text); in.next();) {
      if (cooking::lower_case(in.keyword()) == "newmtl") {
        material.reset();
        if (!in.name().empty() && definers.emplace(in.name(), &library).first->second == &library) {
          material = in.name();
          out.text += text("newmtl {}\n", in.name());
        }
      } else if (const Status added = material ? add_property(in, *material, out) : Status();
                 !added) {
        out.warnings.push_back(added.error().within(
            text("{}:{}: `{}` is left out", library.name, in.place().line, in.keyword())));
      }
    }
  }
  return out;
}

}  // namespace helio::foreign
