// The part of `Instances` that puts them away: in a snapshot, or to sleep with their cells.
#include <algorithm>
#include <ranges>

#include "helio/core/serialize.hpp"
#include "helio/script/detail/instances.hpp"

namespace helio::lua {

void Instances::leave(std::span<const Entity> nodes) {
  for (const Entity node : nodes) {
    for (ScriptInstance* instance = first_on(node); instance != nullptr;
         instance = instance->next_on_node) {
      call(*instance, "on_stream_out");
      set_enabled(*instance, false);
    }
  }
}

void Instances::sleep(std::span<const Entity> nodes, const Listener& changed) {
  for (const Entity node : nodes) {
    while (ScriptInstance* const instance = first_on(node)) {
      first_by_node_[node.index] = std::exchange(instance->next_on_node, nullptr);
      all_.erase(std::ranges::lower_bound(all_, instance->serial, {}, &ScriptInstance::serial));
      instance->asleep = true;
      sleepers_.emplace(instance->serial, instance);
      sleepers_by_node_.emplace(node, instance);
      if (std::exchange(instance->active, false)) {
        changed(*instance);
      }
    }
  }
}

std::vector<ScriptInstance*> Instances::take_sleepers(Entity node) {
  const auto [first, last] = sleepers_by_node_.equal_range(node);
  std::vector<ScriptInstance*> taken(std::from_range,
                                     std::views::values(std::ranges::subrange(first, last)));
  sleepers_by_node_.erase(first, last);
  for (const ScriptInstance* const instance : taken) {
    sleepers_.erase(instance->serial);
  }
  return taken;
}

void Instances::wake(std::span<const Entity> nodes, const Listener& changed) {
  for (const Entity node : nodes) {
    for (ScriptInstance* const instance : take_sleepers(node)) {
      all_.insert(std::ranges::lower_bound(all_, instance->serial, {}, &ScriptInstance::serial),
                  instance);
      link(*instance);
      instance->asleep = false;
      instance->active = !scene_.world().has<Inactive>(node);
      if (instance->active) {
        changed(*instance);
      }
    }
  }
  for (const Entity node : nodes) {
    for (ScriptInstance* instance = first_on(node); instance != nullptr;
         instance = instance->next_on_node) {
      call(*instance, "on_stream_in");
      set_enabled(*instance, instance->active);
    }
  }
}

void Instances::forget(std::span<const Entity> nodes, const Listener& freeing) {
  for (const Entity node : nodes) {
    for (ScriptInstance* const instance : take_sleepers(node)) {
      freeing(*instance);
      free(instance);
    }
  }
}

Status Instances::save(ByteWriter& out, StateWriter& tables) const {
  const auto save_one = [&](const ScriptInstance& instance) {
    out.write(instance.serial);
    out.write(instance.node);
    out.write(instance.script->guid);
    out.write(std::array{instance.stopped, instance.started, instance.asleep, instance.begun,
                         instance.enabled});
    out.write_text(instance.name);
    instance.props.write(out);
    return tables.write(instance.self, {"self", instance.script->path, uid_of(instance)});
  };
  out.write(next_serial_);
  out.write_count(all_.size() + sleepers_.size());
  for (const ScriptInstance* const instance : all_) {
    HELIO_TRY(save_one(*instance));
  }
  for (const auto& [serial, instance] : sleepers_) {
    HELIO_TRY(save_one(*instance));
  }
  out.write_count(listeners_.size());
  for (const auto& [method, serials] : listeners_) {
    out.write_text(method);
    out.write_count(serials.size());
    for (const std::int64_t serial : serials) {
      out.write(serial);
    }
  }
  return {};
}

Status Instances::restore(ByteReader& in, StateReader& tables) {
  for (ScriptInstance* const instance : all_) {
    instance->ended = true;
  }
  sweep([](const ScriptInstance& /*instance*/) {});
  sleepers_by_node_.clear();
  for (const auto& [serial, instance] : std::exchange(sleepers_, {})) {
    free(instance);
  }
  next_serial_ = in.read<std::int64_t>();
  for (std::size_t left = in.read_count(); left > 0; --left) {
    const ScriptInstance instance{.serial = in.read<std::int64_t>(),
                                  .node = in.read<Entity>(),
                                  .script = HELIO_TRY(files_.script(in.read<Guid>())),
                                  .stopped = read_binary<bool>(in),
                                  .started = read_binary<bool>(in),
                                  .asleep = read_binary<bool>(in),
                                  .begun = read_binary<bool>(in),
                                  .enabled = read_binary<bool>(in),
                                  .name = std::string(in.read_text()),
                                  .props = Value::read(in)};
    if ((!instance.asleep && !scene_.world().has<Node>(instance.node)) ||
        with_serial(instance.serial) != nullptr) {
      return damaged_state();
    }
    HELIO_TRY(tables.read());
    enter(instance);
  }
  for (std::size_t events = in.read_count(); events > 0; --events) {
    std::pmr::set<std::int64_t>& serials = listeners_[std::pmr::string(in.read_text())];
    for (std::size_t left = in.read_count(); left > 0; --left) {
      const auto serial = in.read<std::int64_t>();
      if (with_serial(serial) == nullptr) {
        return damaged_state();
      }
      serials.insert(serial);
    }
  }
  return {};
}

}  // namespace helio::lua
