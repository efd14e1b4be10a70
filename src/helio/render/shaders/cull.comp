// Lists what is in a frustum: for each of several shadows, or for the camera.
#version 460

#include "culling.glsl"

void main() {
  if (this_draw() >= draw_count) {
    return;
  }
  const uint vantage = first_vantage + gl_WorkGroupID.z;
  const Candidate it = take_candidate();
  const bool is_kept = it.present && (in_frustum(vantage, it.box) || (vantage == 0 && it.in_front)) &&
                 (vantage == 0 || (instances[it.instance].flags & casts_shadow) != 0);
  if (is_kept) {
    keep(it, 0);
  }
  barrier();
  list_kept(it, is_kept, 0, gl_WorkGroupID.z);
}
