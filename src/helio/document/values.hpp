// Reaching into the JSON that a document is made of.
#pragma once

#include <functional>

#include "helio/core/value.hpp"

namespace helio::editing {

using Keys = std::span<const std::string_view>;

/// `"Light.color"` as two keys. They point into `path`.
std::vector<std::string_view> split_path(std::string_view path);

/// Null unless each key leads on through an object.
const Value* below(const Value& root, Keys keys);
/// Makes the objects on the way.
Value& make_below(Value& root, Keys keys);
/// Also removes the objects that this leaves empty, except `root`.
void erase_below(Value& root, Keys keys);

/// Empty unless it is a string.
std::string_view text_of(const Value* value);
/// Null if there is no such member.
const Value& member_of(const Value& object, std::string_view key);
/// Empty unless it is an object.
std::span<Value::Member> members_in(Value& value);

/// Whether it is `{"node": …}`.
bool is_node_reference(const Value& value);
/// That, or an object with an asset's `guid` or `path`.
bool is_reference(const Value& value);
/// Of a reference to an asset, in either form. Empty if it has none.
std::string_view path_in(const Value& asset);
Value node_reference(std::string_view uid);

/// Calls `visit` on each reference to a node in a node's components and overrides. It may replace
/// the reference.
void each_reference(Value& node, const std::function<void(Value& reference)>& visit);
void each_reference(const Value& node, const std::function<void(std::string_view uid)>& visit);

/// What an entry of `Scripts` is addressed by: its name, or else its file's stem as written.
std::string script_name(const Value& script);

/// What is before the first `/`: the node of a file that a path of uids starts at.
std::string_view first_uid(std::string_view path);

/// About what it takes of the heap.
std::size_t bytes_of(const Value& value);

}  // namespace helio::editing
