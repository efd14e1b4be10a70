#include "helio/scene/detail/loads.hpp"

#include <algorithm>

#include "helio/core/serialize.hpp"

namespace helio::detail {

Loads::Loads(AssetStore& assets, Journal& journal) : assets_(assets) {
  journal.accept<LoadsLate>([this](const LoadsLate& late) { late_ = late; });
  journal.add_source([this, &journal] { find_late(journal); });
}

void Loads::acquire(Load& load) {
  for (const Guid asset : load.assets) {
    load.refs.push_back(assets_.acquire({asset}, load.holder, load.priority));
  }
}

LoadId Loads::request(Request request) {
  Load& load = loads_.emplace(++last_id_, Load{std::move(request)}).first->second;
  acquire(load);
  for (const AssetRef& ref : load.refs) {
    load.bytes += static_cast<std::int64_t>(ref.cooked_bytes());
  }
  return pending_.emplace_back(last_id_);
}

void Loads::drop(LoadId id) {
  loads_.erase(id);
  std::erase(pending_, id);
}

void Loads::set_priority(LoadId id, float priority) {
  if (Load& load = loads_.at(id); std::exchange(load.priority, priority) != priority) {
    for (const AssetRef& ref : load.refs) {
      ref.set_priority(priority);
    }
  }
}

void Loads::catch_up(LoadId id, LoadId other) {
  Load& load = loads_.at(id);
  load.ticks_to_wait = loads_.at(other).ticks_to_wait;
  load.paced = std::min(loads_.at(other).paced, load.bytes - 1);
  if (done(other)) {
    hurry(id);
  }
}

void Loads::hurry(LoadId id) {
  Load& load = loads_.at(id);
  load.paced = load.bytes;
  std::erase(pending_, id);
}

void Loads::find_late(Journal& journal) {
  late_.loads.clear();
  if (!live || journal.replaying()) {
    return;
  }
  for (const LoadId id : pending_) {
    const Load& load = loads_.at(id);
    const std::int64_t next =
        std::min(load.paced + assets_.catalog().limits.bytes_per_frame, load.bytes);
    const auto is_behind = [&](const AssetRef& ref) {
      return ref.progress(load.needed) <
             static_cast<double>(next) / static_cast<double>(load.bytes);
    };
    if (load.ticks_to_wait == 0 && std::ranges::any_of(load.refs, is_behind)) {
      late_.loads.push_back(id);
    }
  }
  if (!late_.loads.empty()) {
    journal.submit(late_);
  }
}

void Loads::pace() {
  std::ranges::sort(pending_, {}, [&](LoadId id) { return std::pair(loads_.at(id).priority, id); });
  std::int64_t allowance = assets_.catalog().limits.bytes_per_frame;
  for (const LoadId id : pending_) {
    Load& load = loads_.at(id);
    if (load.ticks_to_wait > 0) {
      --load.ticks_to_wait;
    } else if (std::ranges::contains(late_.loads, id)) {
      ++late_count;
    } else {
      const std::int64_t bytes = std::min(allowance, load.bytes - load.paced);
      load.paced += bytes;
      allowance -= bytes;
    }
  }
  std::erase_if(pending_, [&](LoadId id) { return loads_.at(id).paced == loads_.at(id).bytes; });
}

double Loads::progress(LoadId id) const {
  const Load& load = loads_.at(id);
  return static_cast<double>(load.paced) / static_cast<double>(load.bytes);
}

void Loads::wait(LoadId id) const {
  for (const AssetRef& ref : loads_.at(id).refs) {
    ref.wait(Needed::ToSimulate);
  }
}

bool Loads::can_show(LoadId id) const {
  return std::ranges::all_of(loads_.at(id).refs, [](const AssetRef& ref) { return ref.ready(); });
}

void Loads::save(ByteWriter& out) const {
  out.write(last_id_);
  out.write_count(loads_.size());
  for (const auto& [id, load] : loads_) {
    out.write(id);
    write_binary(load.assets, out);
    out.write_text(load.holder);
    out.write(load.needed == Needed::ToShow);
    out.write(load.priority);
    out.write(load.ticks_to_wait);
    out.write(load.bytes);
    out.write(load.paced);
  }
}

void Loads::restore(ByteReader& in) {
  loads_.clear();
  pending_.clear();
  last_id_ = in.read<LoadId>();
  for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
    const auto id = in.read<LoadId>();
    Load& load = loads_[id] = {
        {read_binary<std::vector<Guid>>(in), std::string(in.read_text()),
         read_binary<bool>(in) ? Needed::ToShow : Needed::ToSimulate, in.read<float>()},
        in.read<std::int32_t>(),
        in.read<std::int64_t>(),
        in.read<std::int64_t>()};
    if (load.paced < 0 || load.paced > load.bytes || std::isnan(load.priority)) {
      in.reject();
    } else if (load.paced < load.bytes) {
      pending_.push_back(id);
    }
    acquire(load);
  }
}

}  // namespace helio::detail
