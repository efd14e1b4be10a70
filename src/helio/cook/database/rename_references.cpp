#include "helio/cook/database/rename_references.hpp"

#include <algorithm>

#include "helio/core/hash.hpp"
#include "helio/core/json.hpp"
#include "helio/script/compile.hpp"

namespace helio::cooking {
namespace {

struct Replacement {
  std::size_t begin;
  std::size_t end;
  std::string with;
};

/// `replacements` are in order.
std::string apply(std::string_view source, std::span<const Replacement> replacements) {
  std::string changed;
  std::size_t kept_from = 0;
  for (const auto& [begin, end, with] : replacements) {
    changed.append(source.substr(kept_from, begin - kept_from)).append(with);
    kept_from = end;
  }
  return changed.append(source.substr(kept_from));
}

class JsonRenamer {
 public:
  JsonRenamer(std::string_view source, const NewPath& new_path, std::string_view kept_name)
      : source_(source),
        new_path_(new_path),
        kept_name_(kept_name),
        offset_(source.size() - without_bom(source).size()) {}

  void visit(const Value& value, Guid guid) {
    if (const auto* const path = value.as<std::string>()) {
      if (const std::optional<std::string> renamed = new_path_(guid, *path)) {
        replace_string(value.place, *renamed);
      }
    }
    for (const Value& element : value.elements()) {
      visit(element, {});
    }
    for (const auto& [key, member, key_place] : value.members()) {
      constexpr std::array<std::string_view, 5> labels = {"uid", "name", "parent", "tags", "node"};
      if (key == "asset" && value.find("name") == nullptr && loses_name(member)) {
        replacements_.push_back(
            {seek(key_place), offset_,
             text(R"("name": {}, )", write_json(kept_name_, JsonLayout::Compact))});
      }
      if (!std::ranges::contains(labels, key)) {
        visit(member, key == "path" ? guid_in(value) : Guid());
      }
    }
  }

  [[nodiscard]] std::string result() const { return apply(source_, replacements_); }

 private:
  static std::string_view string_in(const Value* value) {
    const auto* const string = value != nullptr ? value->as<std::string>() : nullptr;
    return string != nullptr ? *string : std::string_view();
  }

  static Guid guid_in(const Value& reference) {
    return {from_hex(string_in(reference.find("guid"))).value_or(0)};
  }

  [[nodiscard]] bool loses_name(const Value& reference) const {
    return !kept_name_.empty() && new_path_(guid_in(reference), string_in(&reference));
  }

  /// To the quote at `place`. Places come in order, and their columns count characters.
  std::size_t seek(Place place) {
    while (at_.line != place.line || at_.column != place.column || source_[offset_] != '"') {
      if (const char letter = source_[offset_++]; letter == '\n') {
        at_ = {at_.line + 1, 1};
      } else if ((letter & 0xc0) != 0x80) {
        ++at_.column;
      }
    }
    return offset_;
  }

  void replace_string(Place place, const std::string& with) {
    std::size_t last = seek(place) + 1;
    while (source_[last] != '"') {
      last += source_[last] == '\\' ? 2 : 1;
    }
    replacements_.push_back({offset_, last + 1, write_json(with, JsonLayout::Compact)});
  }

  std::string_view source_;
  const NewPath& new_path_;
  std::string_view kept_name_;
  std::size_t offset_;
  Place at_{1, 1};
  std::vector<Replacement> replacements_;
};

/// Spelt as `old` was, where that can be: with its quotes, and for `require` with its dots.
std::string lua_literal(std::string path, std::string_view old, bool required) {
  if (required && !old.contains(".lua") && path.ends_with(".lua") &&
      std::ranges::count(path, '.') == 1) {
    path.erase(path.find('.'));
    std::ranges::replace(path, '/', old.contains('/') ? '/' : '.');
  }
  const char quote = old.starts_with('\'') ? '\'' : '"';
  std::string literal(1, quote);
  for (const char letter : path) {
    if (static_cast<unsigned char>(letter) < ' ') {
      literal += text("\\{:03}", static_cast<int>(letter));
    } else {
      literal.append(letter == quote || letter == '\\' ? "\\" : "") += letter;
    }
  }
  return literal + quote;
}

}  // namespace

Result<std::string> rename_in_json(std::string_view source, const NewPath& new_path,
                                   std::string_view kept_name) {
  JsonRenamer renamer(source, new_path, kept_name);
  renamer.visit(HELIO_TRY(parse_json(source, {})), {});
  return renamer.result();
}

Result<std::string> rename_in_lua(std::string_view source, const NewPath& new_path,
                                  const NewPath& new_folder) {
  const CompiledScript script = HELIO_TRY(compile_script(source, {}));
  std::vector<Replacement> replacements;
  for (const AssetLiteral& literal : script.assets) {
    const NewPath& rename = literal.by == NamedBy::Folder ? new_folder : new_path;
    if (std::optional<std::string> renamed = rename({}, literal.path)) {
      const std::string_view old = source.substr(literal.begin, literal.end - literal.begin);
      replacements.push_back(
          {literal.begin, literal.end,
           lua_literal(*std::move(renamed), old, literal.by == NamedBy::Require)});
    }
  }
  return apply(source, replacements);
}

}  // namespace helio::cooking
