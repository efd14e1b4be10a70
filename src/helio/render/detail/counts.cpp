#include "helio/render/detail/counts.hpp"

#include "helio/gpu/readback.hpp"

namespace helio::detail {
namespace {

const RunTotals* totals_in(const gpu::Buffer& buffer) {
  return reinterpret_cast<const RunTotals*>(buffer.mapped);
}

}  // namespace

Result<DrawCounts> DrawCounts::add_to(gpu::FrameGraph& graph, gpu::Device& device,
                                      const BuiltFrame& frame) {
  DrawCounts counts;
  counts.view_ = frame.main_view;
  if (frame.main_view != nullptr) {
    counts.totals_ = HELIO_TRY(gpu::read_back(device, graph, frame.depth.visible.totals));
  }
  if (frame.depth.early) {
    counts.early_totals_ = HELIO_TRY(gpu::read_back(device, graph, frame.depth.early->totals));
  }
  return counts;
}

void DrawCounts::fill_in(RenderStats& stats) const {
  const std::size_t runs = view_ != nullptr ? view_->order.runs.size() : 0;
  for (std::size_t run = 0; run < runs; ++run) {
    const Surface surface = view_->order.runs[run].style.surface;
    const RunTotals& shaded = totals_in(totals_)[run];
    stats.instances_in_view += shaded.instances;
    if (surface >= Surface::Lines) {
      continue;
    }
    stats.triangles_shaded += shaded.indices / 3;
    stats.triangles_drawn += is_blended(surface) || early_totals_.size == 0
                                 ? shaded.indices / 3
                                 : totals_in(early_totals_)[run].indices / 3 +
                                       totals_in(totals_)[runs + run].indices / 3;
  }
}

}  // namespace helio::detail
