#include "benchmarks/peers/detour_paths.hpp"

#if __has_include(<Recast.h>)

#include <array>
#include <numeric>
#include <vector>

#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

namespace helio::bench {
namespace {

constexpr float voxel_height = 0.05F;
constexpr int most_polygons = 2048;

template <class T>
using Freed = std::unique_ptr<T, void (*)(T*)>;

class Baked final : public DetourPaths {
 public:
  // The steps and the settings are those of Recast's own sample, with watershed regions.
  Baked(std::span<const Vec3> corners, const DetourAgent& agent) {
    const float cell = agent.cell_size;
    const auto height = static_cast<int>(std::round(agent.height / voxel_height));
    const auto climb = static_cast<int>(std::round(agent.step_height / voxel_height));
    const auto count = static_cast<int>(corners.size());
    const float* const vertices = &corners[0].x;
    std::vector<int> indices(corners.size());
    std::ranges::iota(indices, 0);
    std::vector<unsigned char> areas(corners.size() / 3);
    Box bounds;
    rcCalcBounds(vertices, count, &bounds.min.x, &bounds.max.x);
    glm::ivec2 size;
    rcCalcGridSize(&bounds.min.x, &bounds.max.x, cell, &size.x, &size.y);

    rcContext context(false);
    const Freed<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
    rcCreateHeightfield(&context, *solid, size.x, size.y, &bounds.min.x, &bounds.max.x, cell,
                        voxel_height);
    rcMarkWalkableTriangles(&context, glm::degrees(agent.max_slope), vertices, count,
                            indices.data(), count / 3, areas.data());
    rcRasterizeTriangles(&context, vertices, count, indices.data(), areas.data(), count / 3, *solid,
                         climb);
    rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
    rcFilterLedgeSpans(&context, height, climb, *solid);
    rcFilterWalkableLowHeightSpans(&context, height, *solid);
    const Freed<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    rcBuildCompactHeightfield(&context, height, climb, *solid, *open);
    rcErodeWalkableArea(&context, static_cast<int>(std::round(agent.radius / cell)), *open);
    rcBuildDistanceField(&context, *open);
    rcBuildRegions(&context, *open, 0, 8 * 8, 20 * 20);
    const Freed<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    rcBuildContours(&context, *open, 1.3F, static_cast<int>(12 / cell), *contours);
    const Freed<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons);
    const Freed<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * cell, 0.2F, *detail);
    load(*polygons, *detail, agent);
  }

  float length_between(Vec3 from, Vec3 to) override {
    constexpr std::array reach = {2.0F, 2.0F, 2.0F};
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    Vec3 start;
    Vec3 end;
    query_->findNearestPoly(&from.x, reach.data(), &filter_, &first, &start.x);
    query_->findNearestPoly(&to.x, reach.data(), &filter_, &last, &end.x);
    int count = 0;
    query_->findPath(first, last, &start.x, &end.x, &filter_, corridor_.data(), &count,
                     most_polygons);
    if (count == 0 || corridor_[count - 1] != last) {
      return -1;
    }
    query_->findStraightPath(&start.x, &end.x, corridor_.data(), count, &points_[0].x, nullptr,
                             nullptr, &count, most_polygons);
    float length = 0;
    for (int index = 1; index < count; ++index) {
      length += glm::distance(points_[index - 1], points_[index]);
    }
    return length;
  }

  [[nodiscard]] int polygons() const override { return polygons_; }

 private:
  void load(const rcPolyMesh& polygons, const rcPolyMeshDetail& detail, const DetourAgent& agent) {
    polygons_ = polygons.npolys;
    const std::vector<unsigned short> flags(polygons.npolys, 1);
    dtNavMeshCreateParams params{.verts = polygons.verts,
                                 .vertCount = polygons.nverts,
                                 .polys = polygons.polys,
                                 .polyFlags = flags.data(),
                                 .polyAreas = polygons.areas,
                                 .polyCount = polygons.npolys,
                                 .nvp = polygons.nvp,
                                 .detailMeshes = detail.meshes,
                                 .detailVerts = detail.verts,
                                 .detailVertsCount = detail.nverts,
                                 .detailTris = detail.tris,
                                 .detailTriCount = detail.ntris,
                                 .walkableHeight = agent.height,
                                 .walkableRadius = agent.radius,
                                 .walkableClimb = agent.step_height,
                                 .cs = polygons.cs,
                                 .ch = polygons.ch,
                                 .buildBvTree = true};
    rcVcopy(params.bmin, polygons.bmin);
    rcVcopy(params.bmax, polygons.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    dtCreateNavMeshData(&params, &data, &size);
    mesh_->init(data, size, DT_TILE_FREE_DATA);
    query_->init(mesh_.get(), 2 * polygons_);
  }

  Freed<dtNavMesh> mesh_{dtAllocNavMesh(), dtFreeNavMesh};
  Freed<dtNavMeshQuery> query_{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
  dtQueryFilter filter_;
  std::array<dtPolyRef, most_polygons> corridor_{};
  std::array<Vec3, most_polygons> points_{};
  int polygons_ = 0;
};

}  // namespace

std::unique_ptr<DetourPaths> DetourPaths::bake(std::span<const Vec3> corners,
                                               const DetourAgent& agent) {
  return std::make_unique<Baked>(corners, agent);
}

}  // namespace helio::bench

#else

std::unique_ptr<helio::bench::DetourPaths> helio::bench::DetourPaths::bake(
    std::span<const Vec3> /*corners*/, const DetourAgent& /*agent*/) {
  return nullptr;
}

#endif
