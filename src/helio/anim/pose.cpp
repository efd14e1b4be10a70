#include "helio/anim/pose.hpp"

#include <ranges>

#include "helio/anim/detail/pose_lanes.hpp"
#include "helio/core/affine_formulas.hpp"
#include "helio/core/hash.hpp"

namespace helio {
namespace {

using namespace detail;

constexpr std::array<std::size_t, 6> vector_channels = {0, 1, 2, 7, 8, 9};

/// `share_of(channel)` gives each lane's.
void blend_joints(PoseGroup& group, const PoseGroup& other, const auto& share_of) {
#pragma GCC unroll 6
  for (const std::size_t channel : vector_channels) {
    store(group, channel, mix(load(group, channel), load(other, channel), share_of(channel)));
  }
  QuatLanes from = load_rotation(group);
  const QuatLanes to = load_rotation(other);
  const Lanes flip = _mm256_and_ps(dot(from, to), _mm256_set1_ps(-0.0F));
#pragma GCC unroll 4
  for (std::size_t part = 0; part < from.size(); ++part) {
    from[part] = mix(from[part], _mm256_xor_ps(to[part], flip), share_of(rotation_channel));
  }
  store_rotation(group, from);
}

QuatLanes product(const QuatLanes& left, const QuatLanes& right) {
  const auto& [lx, ly, lz, lw] = left;
  const auto& [rx, ry, rz, rw] = right;
  return {lw * rx + lx * rw + ly * rz - lz * ry, lw * ry - lx * rz + ly * rw + lz * rx,
          lw * rz + lx * ry - ly * rx + lz * rw, lw * rw - lx * rx - ly * ry - lz * rz};
}

/// From a row's four numbers for eight joints, to that row of each of their matrices.
void scatter_row(const Lanes* numbers, std::size_t row, Affine* matrices) {
  const Lanes low_xy = _mm256_unpacklo_ps(numbers[0], numbers[1]);
  const Lanes high_xy = _mm256_unpackhi_ps(numbers[0], numbers[1]);
  const Lanes low_zw = _mm256_unpacklo_ps(numbers[2], numbers[3]);
  const Lanes high_zw = _mm256_unpackhi_ps(numbers[2], numbers[3]);
  const QuatLanes pairs = {
      _mm256_shuffle_ps(low_xy, low_zw, 0x44), _mm256_shuffle_ps(low_xy, low_zw, 0xee),
      _mm256_shuffle_ps(high_xy, high_zw, 0x44), _mm256_shuffle_ps(high_xy, high_zw, 0xee)};
#pragma GCC unroll 4
  for (std::size_t joint = 0; joint < pairs.size(); ++joint) {
    _mm256_storeu2_m128(&matrices[joint + 4].rows[row].x, &matrices[joint].rows[row].x,
                        pairs[joint]);
  }
}

void place_below(const Affine& parent, Affine& child) {
  using Row = float __attribute__((vector_size(16)));
  const auto fused = [](Row one, Row other, Row addend) -> Row {
    return _mm_fmadd_ps(one, other, addend);
  };
  const std::array<Row, 3> rows = {_mm_loadu_ps(&child.rows[0].x), _mm_loadu_ps(&child.rows[1].x),
                                   _mm_loadu_ps(&child.rows[2].x)};
#pragma GCC unroll 3
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Row above = _mm_loadu_ps(&parent.rows[row].x);
    _mm_storeu_ps(&child.rows[row].x,
                  formulas::multiply<Row>(_mm_permute_ps(above, 0), _mm_permute_ps(above, 0x55),
                                          _mm_permute_ps(above, 0xaa), rows,
                                          _mm_blend_ps(Row(), above, 8), fused));
  }
}

}  // namespace

Skeleton::Skeleton(const SkeletonData& data)
    : data_(data),
      rest_(joint_groups() + (data.weights.size() + numbers_in_group - 1) / numbers_in_group) {
  for (std::size_t joint = 0; joint < joint_groups() * pose_lanes; ++joint) {
    set_joint(rest_, joint, joint < data.nodes.size() ? data.nodes[joint].rest : Pose());
  }
  for (std::size_t weight = 0; weight < data.weights.size(); ++weight) {
    number_at(PoseSpan(rest_), place_of_weight(weight)) = data.weights[weight];
  }
  layout_ = hash_bytes(std::as_bytes(rest()));
  for (std::size_t joint = 0; joint < data.nodes.size(); ++joint) {
    layout_ = hash_text(name_of(joint), hash_number(data.nodes[joint].weights.count, layout_));
  }
}

Result<std::uint32_t> Skeleton::find(std::string_view joint) const {
  const auto names = std::views::transform(
      data_.nodes, [this](const SkeletonNode& node) { return node.uid.of(data_.names); });
  if (const auto found = std::ranges::find(names, joint); found != names.end()) {
    return found - names.begin();
  }
  return fail("the model has no joint \"{}\"{}", joint,
              suggest(joint, std::vector(std::from_range, names)));
}

Pose get_joint(ConstPoseSpan pose, std::size_t joint) {
  formulas::PoseOf<float> numbers{};
  for (std::size_t channel = 0; channel < pose_channels; ++channel) {
    numbers[channel] = number_at(pose, Skeleton::place_of(joint, channel));
  }
  return std::bit_cast<Pose>(numbers);
}

void set_joint(PoseSpan pose, std::size_t joint, const Pose& value) {
  const auto numbers = std::bit_cast<formulas::PoseOf<float>>(value);
  for (std::size_t channel = 0; channel < pose_channels; ++channel) {
    number_at(pose, Skeleton::place_of(joint, channel)) = numbers[channel];
  }
}

void blend(const Skeleton& skeleton, PoseSpan pose, ConstPoseSpan other, float share,
           ConstPoseSpan mask) {
  const Lanes whole = _mm256_set1_ps(share);
  for (std::size_t group = 0; group < pose.size(); ++group) {
    const auto share_of = [&](std::size_t channel) {
      return mask.empty() ? whole : whole * load(mask[group], channel);
    };
    if (group < skeleton.joint_groups()) {
      blend_joints(pose[group], other[group], share_of);
      continue;
    }
    for (std::size_t channel = 0; channel < pose_channels; ++channel) {
      store(pose[group], channel,
            mix(load(pose[group], channel), load(other[group], channel), share_of(channel)));
    }
  }
}

void add_difference(const Skeleton& skeleton, ConstPoseSpan pose, ConstPoseSpan reference,
                    PoseSpan other) {
  for (std::size_t group = 0; group < pose.size(); ++group) {
    const bool joints = group < skeleton.joint_groups();
    for (std::size_t channel = 0; channel < pose_channels; ++channel) {
      const Lanes below = load(pose[group], channel);
      const Lanes from = load(reference[group], channel);
      const Lanes to = load(other[group], channel);
      if (!joints || channel < rotation_channel) {
        store(other[group], channel, below + (to - from));
      } else if (channel >= scale_channel) {
        store(other[group], channel, from != 0 ? below * (to / from) : below);
      }
    }
    if (joints) {
      const auto [x, y, z, w] = load_rotation(reference[group]);
      const QuatLanes turn = product({-x, -y, -z, w}, load_rotation(other[group]));
      store_rotation(other[group], product(load_rotation(pose[group]), turn));
    }
  }
}

void to_matrices(const Skeleton& skeleton, ConstPoseSpan pose, std::span<Affine> matrices) {
  for (std::size_t group = 0; group < skeleton.joint_groups(); ++group) {
    formulas::PoseOf<Lanes> channels;
#pragma GCC unroll 10
    for (std::size_t channel = 0; channel < pose_channels; ++channel) {
      channels[channel] = load(pose[group], channel);
    }
    const formulas::AffineOf<Lanes> local = formulas::compose(channels, multiply_add);
#pragma GCC unroll 3
    for (std::size_t row = 0; row < 3; ++row) {
      scatter_row(&local[4 * row], row, &matrices[group * pose_lanes]);
    }
  }
  for (std::size_t joint = 0; const SkeletonNode& node : skeleton.data().nodes) {
    if (node.parent != no_index) {
      place_below(matrices[node.parent], matrices[joint]);
    }
    ++joint;
  }
}

Affine matrix_of(const Skeleton& skeleton, ConstPoseSpan pose, std::uint32_t joint) {
  Affine matrix;
  for (; joint != no_index; joint = skeleton.data().nodes[joint].parent) {
    matrix = to_affine(get_joint(pose, joint)) * matrix;
  }
  return matrix;
}

}  // namespace helio
