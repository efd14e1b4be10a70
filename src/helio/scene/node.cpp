#include "helio/scene/node.hpp"

namespace helio {

void describe(Description<Transform>& type) {
  type.doc("Where a node is, relative to its parent. Every node has one.")
      .field("position", &Transform::position, "From the parent's origin.", {.unit = "m"})
      .field("rotation", &Transform::rotation, "A quaternion. Unturned, a node faces -Z.")
      .field("scale", &Transform::scale, "Along the node's own axes.");
}

void describe(Description<Node>& type) {
  type.field("serial", &Node::serial)
      .field("source", &Node::source)
      .field("pool", &Node::pool)
      .field("path", &Node::path)
      .field("name", &Node::name)
      .field("tags", &Node::tags)
      .field("place_in_spawn", &Node::place_in_spawn)
      .field("load", &Node::load)
      .field("destroyed", &Node::destroyed)
      .field("switched_on", &Node::switched_on)
      .field("persistent", &Node::persistent)
      .field("arriving", &Node::arriving);
}

void describe(Description<Family>& type) {
  type.field("parent", &Family::parent)
      .field("first_child", &Family::first_child)
      .field("last_child", &Family::last_child)
      .field("previous_sibling", &Family::previous_sibling)
      .field("next_sibling", &Family::next_sibling);
}

void describe(Description<Inactive>& /*type*/) {}

}  // namespace helio
