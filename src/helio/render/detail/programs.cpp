#include "helio/render/detail/programs.hpp"

namespace helio::detail {

void Programs::hold_all() {
  for (const AssetRecord* const record : assets_.catalog().all()) {
    if (record->type == asset_type::shader) {
      hold(record->guid);
    }
  }
}

const Programs::Linked& Programs::hold(Guid shader) {
  const auto [place, added] = linked_.try_emplace(shader, gpu::count_of(by_number_));
  if (added) {
    by_number_.push_back(&place->second);
    place->second.hold = assets_.acquire({shader, Form::Drawn}, "the renderer's pipelines");
    link(shader);
  }
  return place->second;
}

bool Programs::link(Guid asset) {
  const auto place = linked_.find(asset);
  if (place == linked_.end()) {
    return false;
  }
  const bool known =
      assets_.catalog().resolve(asset, {}, asset_type::shader) && !assets_.left_out(asset);
  const Found found = known ? assets_.find(asset, Form::Drawn) : Found{.failed = true};
  place->second.made = std::static_pointer_cast<const DrawnShader>(found.made);
  place->second.broken = found.failed && !found.made;
  return true;
}

const Program& Programs::operator[](std::uint32_t number) const {
  const Linked* const linked = by_number_[number];
  return linked != nullptr && linked->made ? linked->made->program : kit_.own;
}

}  // namespace helio::detail
