#include "helio/ui/detail/resources.hpp"

#include "helio/scene/texture_data.hpp"

namespace helio::ui {

void Resources::begin_layout() {
  constexpr std::uint64_t layouts_between_sweeps = 120;
  if (++layouts_ % layouts_between_sweeps == 0) {
    themes_.sweep();
    strings_.sweep();
    texture_sizes_.sweep();
    fonts_.sweep();
    shaped_.sweep();
  }
}

std::uint64_t Resources::content_of(Guid asset) const {
  const AssetRecord* const record = assets_.catalog().find(asset);
  return record != nullptr ? record->content : 0;
}

template <class T>
T& Resources::load(Recent<T>& kept, Guid asset, std::string_view type, auto decode) {
  return kept.get(content_of(asset), [&] {
    if (content_of(asset) == 0) {
      return T();
    }
    Result<T> loaded = assets_.share(asset, type).and_then(decode);
    if (!loaded) {
      assets_.report_once(loaded.error().in(assets_.path_of(asset)));
    }
    return std::move(loaded).value_or(T());
  });
}

Theme& Resources::theme(Guid asset) {
  return load(themes_, asset, asset_type::theme,
              [](const auto& cooked) { return Theme::decode(cooked->data()); });
}

const Strings& Resources::strings(Guid asset) {
  return load(strings_, asset, asset_type::table,
              [](const auto& cooked) { return Strings::decode(cooked->data()); });
}

Vec2 Resources::texture_size(Guid asset) {
  return load(texture_sizes_, asset, asset_type::texture, [](const auto& cooked) {
    return decode_texture(cooked->data()).transform([](const TextureData& texture) {
      return Vec2(texture.size.width, texture.size.height);
    });
  });
}

const ShapedText& Resources::shaped(std::u16string_view text, std::span<const Guid> fonts,
                                    std::string_view language) {
  const auto open = [](const auto& cooked) -> Result<std::shared_ptr<const Font>> {
    return Font::open(cooked->data(), cooked);
  };
  std::uint64_t key = hash_bytes(std::as_bytes(std::span(text)), hash_text(language));
  Fonts chain;
  for (const Guid asset : fonts) {
    if (const auto& font = load(fonts_, asset, asset_type::font, open)) {
      chain.push_back(font);
      key = hash_number(font->id(), key);
    }
  }
  return shaped_.get(key, [&] {
    default_font_ = default_font_ ? default_font_ : Font::open(default_font_file()).value();
    chain.push_back(default_font_);
    ShapedText made = shape(text, std::move(chain), language);
    if (made.missing != 0) {
      warn_once(helio::text("no font has U+{:04X}; add one that does to the theme's `fonts`",
                            static_cast<std::uint32_t>(made.missing)));
    }
    return made;
  });
}

void Resources::warn_once(const std::string& message) {
  if (warned_.insert(message).second) {
    log_.warn(message);
  }
}

}  // namespace helio::ui
