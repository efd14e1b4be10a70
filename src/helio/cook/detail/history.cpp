#include "helio/cook/detail/history.hpp"

#include "helio/cook/detail/sealed.hpp"

namespace helio::cooking {
namespace {

constexpr std::uint64_t history_layout = hash_name("helio.history 5");

void write_answers(const Work& work, ByteWriter& out) {
  out.write_count(work.answers.size());
  for (const auto& [question, answer] : work.answers) {
    out.write(question.about);
    out.write(question.guid);
    out.write_text(question.path);
    out.write(question.foreign);
    out.write(answer);
  }
}

void write_trace(const Trace& trace, ByteWriter& out) {
  out.write_text(trace.path);
  out.write(trace.sidecar_hash);
  out.write_count(trace.former_paths.size());
  for (const std::string& path : trace.former_paths) {
    out.write_text(path);
  }
  out.write(trace.inputs);
  write_work(trace.work, out);
  out.write(trace.shared_with);
}

void read_trace(ByteReader& in, History& history) {
  Trace trace{std::string(in.read_text()), in.read<std::uint64_t>()};
  for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
    trace.former_paths.emplace_back(in.read_text());
  }
  trace.inputs = in.read<Inputs>();
  trace.work = read_work(in);
  trace.shared_with = in.read<std::uint64_t>();
  if (const Guid guid = trace.inputs.guid; in.ok()) {
    history.traces.insert_or_assign(history.traces.end(), guid, std::move(trace));
  }
}

}  // namespace

std::uint64_t Inputs::hash() const {
  static_assert(std::has_unique_object_representations_v<Inputs>);
  return hash_bytes(std::as_bytes(std::span(this, 1)), history_layout);
}

std::uint64_t Trace::key() const {
  ByteWriter out;
  write_answers(work, out);
  return hash_bytes(out.bytes(), inputs.hash());
}

void write_work(const Work& work, ByteWriter& out) {
  write_answers(work, out);
  out.write_count(work.outputs.size());
  for (const Output& output : work.outputs) {
    out.write_text(output.part);
    out.write_text(output.type);
    out.write(output.content);
    out.write_array<Guid>(output.dependencies);
    write_facts(output.facts, out);
    out.write(output.mean_color);
  }
  out.write_count(work.requests.size());
  for (const PartRequest& request : work.requests) {
    out.write(request.source);
    out.write_text(request.part);
  }
  out.write_count(work.warnings.size());
  for (const Error& warning : work.warnings) {
    out.write(warning.place);
    out.write_text(warning.message);
  }
}

Work read_work(ByteReader& in) {
  const auto read_each = [&](auto read_one) {
    for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
      read_one();
    }
  };
  const auto read_string = [&] { return std::string(in.read_text()); };
  Work work;
  read_each([&] {
    Question question{in.read<Question::About>(), in.read<Guid>(), read_string(),
                      in.read<std::uint8_t>() != 0};
    work.answers.emplace(std::move(question), in.read<std::uint64_t>());
  });
  read_each([&] {
    Output output{read_string(), read_string(), in.read<std::uint64_t>()};
    output.dependencies.assign_range(in.read_array<Guid>());
    output.facts = read_facts(in);
    output.mean_color = in.read<Vec3>();
    work.outputs.push_back(std::move(output));
  });
  read_each([&] { work.requests.push_back({in.read<Guid>(), read_string()}); });
  read_each([&] { work.warnings.push_back({{}, in.read<Place>(), read_string()}); });
  return work;
}

Bytes encode_history(const History& history, const FileHashes& files) {
  ByteWriter out;
  files.save(out);
  out.write_count(history.traces.size());
  for (const auto& [guid, trace] : history.traces) {
    write_trace(trace, out);
  }
  out.write_count(history.retired.size());
  for (const auto& [content, since] : history.retired) {
    out.write(content);
    out.write(since);
  }
  return seal(out, history_layout);
}

History decode_history(ByteSpan bytes, FileHashes& files) {
  ByteReader in = unseal(bytes, history_layout);
  History history;
  files.load(in);
  for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
    read_trace(in, history);
  }
  for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
    const auto content = in.read<std::uint64_t>();
    history.retired[content] = in.read<std::int64_t>();
  }
  return history;
}

Bytes encode_log_entry(const Trace& trace) {
  ByteWriter entry;
  write_trace(trace, entry);
  ByteWriter out;
  out.write_bytes(seal(entry, history_layout));
  return out.take();
}

void replay_log(ByteSpan log, History& history) {
  for (ByteReader entries(log); entries.ok() && !entries.finished();) {
    const Bytes aligned(std::from_range, entries.read_bytes());
    ByteReader in = unseal(aligned, history_layout);
    read_trace(in, history);
    if (!in.ok()) {
      return;
    }
  }
}

}  // namespace helio::cooking
