#include "helio/jobs/trace.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <thread>
#include <vector>

#include "helio/core/json.hpp"
#include "helio/platform/thread.hpp"

namespace helio {
namespace {

constexpr auto scope_categories = std::to_array<std::string_view>(
    {"code", "frame", "phase", "tick", "system", "job", "load", "gpu"});
/// In place of a thread's number, and above any that Linux gives.
constexpr std::uint32_t gpu_track = 1 << 23;

/// What the calling thread last told its name to, known by when that trace started.
struct Introduction {
  const Trace* trace = nullptr;
  Duration started{};
  std::uint32_t thread = 0;
};
constinit thread_local Introduction introduction;

std::string microseconds(Duration time) {
  return text("{}.{:03}", time.count() / 1000, time.count() % 1000);
}

}  // namespace

/// Followed in the buffer by its name, padded to the next record.
struct Trace::Record {
  enum class Type : std::uint8_t { Unwritten, Scope, ThreadName };

  Duration begin{};
  Duration length{};
  std::int64_t number = 0;
  std::uint32_t thread = 0;
  std::uint16_t name_length = 0;
  ScopeKind kind = ScopeKind::Code;
  Type type = Type::Unwritten;  ///< Stored last, which publishes the rest.

  [[nodiscard]] std::string_view name() const {
    return {reinterpret_cast<const char*>(this + 1), name_length};
  }
  static std::size_t size_with(std::size_t name_length) {
    return sizeof(Record) + (name_length + alignof(Record) - 1) / alignof(Record) * alignof(Record);
  }
};

void Trace::Free::operator()(std::byte* bytes) const {
  std::free(bytes);
}

void Trace::start(std::size_t capacity) {
  // `calloc` gives zeros that take no RAM until written, and stays out of the counts being studied.
  buffer_.reset(static_cast<std::byte*>(std::calloc(capacity, 1)));
  capacity_ = buffer_ ? capacity : 0;
  used_ = 0;
  dropped_ = 0;
  has_gpu_track_ = false;
  started_ = monotonic_time();
  recording_.store(true, std::memory_order_release);
}

void Trace::add(ScopeKind kind, std::string_view name, std::int64_t number, Duration begin) {
  const Duration end = monotonic_time();
  if (introduction.trace != this || introduction.started != started_) {
    introduction = {this, started_, thread_number()};
    append({.thread = introduction.thread, .type = Record::Type::ThreadName}, thread_name().data());
  }
  append_scope(
      {begin - started_, end - begin, number, introduction.thread, 0, kind, Record::Type::Scope},
      name);
}

void Trace::add_gpu_scope(std::string_view name, std::int64_t number, Duration begin,
                          Duration length) {
  if (!recording()) {
    return;
  }
  if (!has_gpu_track_.exchange(true)) {
    append({.thread = gpu_track, .type = Record::Type::ThreadName}, "GPU");
  }
  append_scope(
      {begin - started_, length, number, gpu_track, 0, ScopeKind::Gpu, Record::Type::Scope}, name);
}

void Trace::append_scope(const Record& record, std::string_view name) {
  if (!append(record, name)) {
    dropped_.fetch_add(1, std::memory_order_relaxed);
  }
}

bool Trace::append(const Record& record, std::string_view name) {
  name = name.substr(0, std::numeric_limits<decltype(Record::name_length)>::max());
  const std::size_t size = Record::size_with(name.size());
  std::size_t offset = used_.load(std::memory_order_relaxed);
  do {
    if (size > capacity_ - offset) {
      return false;
    }
  } while (!used_.compare_exchange_weak(offset, offset + size, std::memory_order_relaxed));

  std::byte* const place = buffer_.get() + offset;
  std::memcpy(place, &record, offsetof(Record, type));
  std::memcpy(place + sizeof(Record), name.data(), name.size());
  auto& stored = *reinterpret_cast<Record*>(place);
  stored.name_length = static_cast<std::uint16_t>(name.size());
  std::atomic_ref(stored.type).store(record.type, std::memory_order_release);
  return true;
}

std::string Trace::to_json() const {
  std::vector<const Record*> records;
  for (std::size_t offset = 0, used = used_.load(); offset < used;) {
    auto& record = *reinterpret_cast<Record*>(buffer_.get() + offset);
    while (std::atomic_ref(record.type).load(std::memory_order_acquire) ==
           Record::Type::Unwritten) {
      std::this_thread::yield();
    }
    records.push_back(&record);
    offset += Record::size_with(record.name_length);
  }
  // Viewers want a scope before those inside it, which closed earlier, if they begin together.
  std::ranges::sort(records, [](const Record* left, const Record* right) {
    return left->begin != right->begin ? left->begin < right->begin : left > right;
  });

  std::string json = text(R"({{"otherData":{{"dropped_scopes":{}}},"traceEvents":[)", dropped());
  json += R"({"ph":"M","pid":1,"name":"process_name","args":{"name":"helio"}})";
  for (const Record* const record : records) {
    const std::string name = write_json(std::string(record->name()), JsonLayout::Compact);
    json += ",\n";
    if (record->type == Record::Type::ThreadName) {
      json += text(R"({{"ph":"M","pid":1,"tid":{},"name":"thread_name","args":{{"name":{}}}}})",
                   record->thread, name);
      continue;
    }
    json += text(R"({{"ph":"X","pid":1,"tid":{},"cat":"{}","name":{},"ts":{},"dur":{})",
                 record->thread, scope_categories[std::to_underlying(record->kind)], name,
                 microseconds(record->begin), microseconds(record->length));
    json += record->number < 0 ? "}" : text(R"(,"args":{{"number":{}}}}})", record->number);
  }
  return json + "\n]}\n";
}

}  // namespace helio
