#include "helio/scene/detail/merge.hpp"

#include <algorithm>

#include "helio/core/serialize.hpp"

namespace helio::detail {
namespace {

bool same_member(const Value* left, const Value* right) {
  return left != nullptr && right != nullptr ? *left == *right : left == right;
}

bool has_members(const Value& value) {
  return value.is_null() || value.as<Value::Object>() != nullptr;
}

void merge_members(const Value& before, const Value& after, Value& live, bool spare) {
  for (const Value* const version : {&before, &after}) {
    for (const Value::Member& member : version->members()) {
      const Value* const was = before.find(member.key);
      const Value* const now = after.find(member.key);
      if (same_member(was, now) || (spare && !same_member(was, live.find(member.key)))) {
        continue;
      }
      if (now != nullptr) {
        live.set(member.key, *now);
      } else {
        live.take(member.key);
      }
    }
  }
}

/// Where the edit changed only elements of a list that has since grown or shrunk, it finds each of
/// those by its first field, such as a script's asset. Gives whether it found them all.
bool merge_by_first_field(const Type& type, Edit edit, void* live, bool spare) {
  const Type& element = *type.element;
  if (element.fields.empty() || type.count(edit.before) != type.count(edit.after)) {
    return false;
  }
  const Field& key = element.fields.front();
  for (std::size_t index = 0, place = 0; index < type.count(edit.before); ++index, ++place) {
    const Edit part{type.element_at(edit.before, index), type.element_at(edit.after, index)};
    std::size_t match = place;
    while (match < type.count(live) &&
           !same_value(*key.type, key.in(part.before), key.in(type.element_at(live, match)))) {
      ++match;
    }
    if (match < type.count(live)) {
      merge_edit(element, part, type.element_at(live, place = match), spare);
    } else if (--place; !same_value(element, part.before, part.after)) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool same_value(const Type& type, const void* left, const void* right) {
  if (type.packed) {
    return std::memcmp(left, right, type.size) == 0;
  }
  std::array<ByteWriter, 2> written;
  write_binary(type, left, written[0]);
  write_binary(type, right, written[1]);
  return std::ranges::equal(written[0].bytes(), written[1].bytes());
}

void merge_edit(const Type& type, Edit edit, void* live, bool spare_dynamic) {
  if (same_value(type, edit.before, edit.after)) {
    return;
  }
  const auto value = [](const void* object) -> const Value& {
    return *static_cast<const Value*>(object);
  };
  const auto all = [&](auto holds) {
    return holds(edit.before) && holds(edit.after) && holds(live);
  };
  if (type.kind == Kind::Struct) {
    for (const Field& field : type.fields) {
      merge_edit(*field.type, {field.in(edit.before), field.in(edit.after)}, field.in(live),
                 spare_dynamic);
    }
  } else if (type.element != nullptr &&
             all([&](const void* array) { return type.count(array) == type.count(live); })) {
    for (std::size_t index = 0; index < type.count(live); ++index) {
      merge_edit(*type.element,
                 {type.element_at(edit.before, index), type.element_at(edit.after, index)},
                 type.element_at(live, index), spare_dynamic);
    }
  } else if (type.kind == Kind::Variant &&
             all([&](const void* variant) { return type.chosen(variant) == type.chosen(live); })) {
    merge_edit(type.held_type(live), {type.held(edit.before), type.held(edit.after)},
               type.choose(live, type.chosen(live)), spare_dynamic);
  } else if (type.kind == Kind::Dynamic &&
             all([&](const void* object) { return has_members(value(object)); })) {
    merge_members(value(edit.before), value(edit.after), *static_cast<Value*>(live), spare_dynamic);
  } else if (type.kind != Kind::Array || !merge_by_first_field(type, edit, live, spare_dynamic)) {
    type.assign(live, edit.after);
  }
}

}  // namespace helio::detail
