#include "helio/physics/events.hpp"

namespace helio {
namespace {

template <class Event>
void describe_meeting(Description<Event>& type, std::string_view doc) {
  type.doc(doc).field("entity", &Event::entity).field("other", &Event::other, "The other node.");
}

template <class Event>
void describe_touch(Description<Event>& type, std::string_view doc) {
  describe_meeting(type, doc);
  type.field("point", &Event::point, "In the world.")
      .field("normal", &Event::normal, "Out of the other's surface, of length 1.");
}

}  // namespace

void describe(Description<TriggerEnter>& type) {
  describe_meeting(type, "A body or character came into a trigger. Both nodes hear of it.");
}

void describe(Description<TriggerStay>& type) {
  describe_meeting(type, "It is still inside, in each later tick.");
}

void describe(Description<TriggerExit>& type) {
  describe_meeting(type, "It has left, or one of the two is gone, so `other` may not be valid.");
}

void describe(Description<ContactEnter>& type) {
  describe_touch(type, "A dynamic body or a character touched something. Both nodes hear of it.");
  type.field("speed", &ContactEnter::speed, "At which the two closed, along the normal.",
             {.unit = "m/s"});
}

void describe(Description<ContactStay>& type) {
  describe_touch(type, "They still touch, awake or asleep, in each later tick.");
}

void describe(Description<ContactExit>& type) {
  describe_meeting(type, "They have parted, or one is gone, so `other` may not be valid.");
}

}  // namespace helio
