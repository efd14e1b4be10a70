// What layout reads from assets, or takes long to work out. Each is kept by its content, so a
// reload needs no word, and is dropped once it has gone unused for a while.
#pragma once

#include "helio/ui/detail/shaping.hpp"
#include "helio/ui/detail/wording.hpp"
#include "helio/ui/theme.hpp"

namespace helio::ui {

template <class T>
class Recent {
 public:
  /// It lasts until the second `sweep` after the last call for it.
  T& get(std::uint64_t key, auto&& make) {
    auto found = kept_.find(key);
    if (found == kept_.end()) {
      found = kept_.emplace(key, Kept{make()}).first;
    }
    found->second.used = true;
    return found->second.value;
  }

  void sweep() {
    for (auto entry = kept_.begin(); entry != kept_.end();) {
      entry = std::exchange(entry->second.used, false) ? std::next(entry) : kept_.erase(entry);
    }
  }

 private:
  struct Kept {
    T value;
    bool used = false;
  };

  std::unordered_map<std::uint64_t, Kept> kept_;
};

/// An asset that cannot be read is a fault in the log, once, and the UI goes on without it.
class Resources {
 public:
  explicit Resources(Scene& scene) : assets_(scene.assets()), log_(scene.simulation().log()) {}

  /// Call before each layout. What the last one got may then be gone.
  void begin_layout();

  Theme& theme(Guid asset);
  const Strings& strings(Guid asset);
  Vec2 texture_size(Guid asset);
  const ShapedText& shaped(std::u16string_view text, std::span<const Guid> fonts,
                           std::string_view language);
  void warn_once(const std::string& message);

 private:
  /// Zero for none.
  [[nodiscard]] std::uint64_t content_of(Guid asset) const;
  /// With the default `T` for no asset.
  template <class T>
  T& load(Recent<T>& kept, Guid asset, std::string_view type, auto decode);

  AssetStore& assets_;
  Log& log_;
  std::uint64_t layouts_ = 0;
  Recent<Theme> themes_;
  Recent<Strings> strings_;
  Recent<Vec2> texture_sizes_;
  Recent<std::shared_ptr<const Font>> fonts_;
  Recent<ShapedText> shaped_;
  std::shared_ptr<const Font> default_font_;
  std::set<std::string> warned_;
};

}  // namespace helio::ui
