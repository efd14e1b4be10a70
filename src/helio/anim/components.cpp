#include "helio/anim/components.hpp"

#include "helio/asset/catalog.hpp"

namespace helio {

void describe(Description<ClipWrap>& type) {
  type.choices({"loop", "clamp", "ping_pong"});
}

void describe(Description<Play>& type) {
  type.field("state", &Play::state)
      .field("phase", &Play::phase)
      .field("passes", &Play::passes)
      .field("weight", &Play::weight)
      .field("leader", &Play::leader)
      .field("wrap", &Play::wrap);
}

void describe(Description<LayerPlays>& type) {
  type.field("plays", &LayerPlays::plays).field("fade_left", &LayerPlays::fade_left);
}

void describe(Description<NamedNumber>& type) {
  type.field("name", &NamedNumber::name).field("number", &NamedNumber::number);
}

void describe(Description<BorrowedField>& type) {
  type.field("node", &BorrowedField::node)
      .field("property", &BorrowedField::property)
      .field("numbers", &BorrowedField::numbers);
}

void describe(Description<Animator>& type) {
  type.doc("Plays clips on the node's `Model`, and on the fields of components.")
      .field("machine", &Animator::machine, "A state machine.",
             {.asset_type = asset_type::animator})
      .field("clip", &Animator::clip,
             "What it plays if it has no machine. With neither, it plays the model's own clips.",
             {.asset_type = asset_type::animation})
      .field("start", &Animator::start,
             "The state or clip that it starts in, in place of the first.")
      .field("wrap", &Animator::wrap, "What a clip does at its end, if there is no machine.")
      .field("speed", &Animator::speed,
             "Multiplies time, for clips and fades. Below zero, clips play backwards.",
             {.min = -1000, .max = 1000})
      .field("hide", &Animator::hide,
             "Nodes of the model whose meshes are not drawn, such as spare weapons.")
      .field("root_motion", &Animator::root_motion, "Whether root motion moves the node.")
      .field("velocity", &Animator::velocity, "Of root motion, in the world.",
             {.unit = "m/s", .read_only = true})
      .field("layers", &Animator::layers, {}, {.hidden = true})
      .field("parameters", &Animator::parameters, {}, {.hidden = true})
      .field("morphs", &Animator::morphs, {}, {.hidden = true})
      .field("borrowed", &Animator::borrowed, {}, {.hidden = true})
      .field("last_clip", &Animator::last_clip, {}, {.hidden = true})
      .field("steers", &Animator::steers, {}, {.hidden = true});
}

void describe(Description<Attachment>& type) {
  type.doc("Keeps the node at a joint of its parent, which has an `Animator`.")
      .field("joint", &Attachment::joint, "Its name.")
      .field("position", &Attachment::position, "From the joint, along its axes.", {.unit = "m"})
      .field("rotation", &Attachment::rotation, "From the joint's.");
}

void describe(Description<IkChain>& type) {
  type.field("joint", &IkChain::joint, "The hand or foot. The two joints above it bend.")
      .field("target", &IkChain::target,
             "The node that it reaches for. Without one, nothing bends.")
      .field("pole", &IkChain::pole,
             "A node that the elbow or knee points to. Without one, it bends as it did.")
      .field("weight", &IkChain::weight, "At 0, the pose is as the clips have it.",
             {.min = 0, .max = 1})
      .field("turn", &IkChain::turn, "Whether the joint takes the target's rotation too.");
}

void describe(Description<Ik>& type) {
  type.doc("Limbs of the node's `Animator` that reach for other nodes, as an array.")
      .transparent()
      .field("list", &Ik::list, "They are solved in this order.");
}

void describe(Description<FadeOptions>& type) {
  type.field("fade", &FadeOptions::fade, "From what is playing.", {.min = 0, .unit = "s"})
      .field("time", &FadeOptions::time,
             "Where it starts, as a share of its length. With this, even the current state starts "
             "anew.",
             {.min = 0, .max = 1})
      .field("wrap", &FadeOptions::wrap, "In place of the state's own, this once.");
}

void describe(Description<JointPlace>& type) {
  type.field("position", &JointPlace::position, "In the world.")
      .field("rotation", &JointPlace::rotation, "In the world.");
}

void describe(Description<AnimationEvent>& type) {
  type.doc("A clip of the node's `Animator` has passed an event.")
      .field("entity", &AnimationEvent::entity)
      .field("name", &AnimationEvent::name, "As the clip file has it.");
}

void describe(Description<AnimationEnd>& type) {
  type.doc("A state that clamps has come to its end.")
      .field("entity", &AnimationEnd::entity)
      .field("state", &AnimationEnd::state, "Its name.");
}

}  // namespace helio
