// A three-way merge of reflected values: what an edit changed, put into a value that has since gone
// its own way.
#pragma once

#include "helio/core/type.hpp"

namespace helio::detail {

/// Two versions of one value.
struct Edit {
  const void* before;
  const void* after;
};

bool same_value(const Type& type, const void* left, const void* right);

/// Writes into `live` each field that differs between the versions, at any depth. A vector, colour
/// or rotation is one field, and so is an array whose length changed. In dynamic data each member
/// is one; with `spare_dynamic`, a member that `live` has its own value for keeps that.
void merge_edit(const Type& type, Edit edit, void* live, bool spare_dynamic);

}  // namespace helio::detail
