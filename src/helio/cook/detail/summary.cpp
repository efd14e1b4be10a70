#include "helio/cook/detail/summary.hpp"

#include <algorithm>

#include "helio/cook/detail/sealed.hpp"

namespace helio::cooking {
namespace {

constexpr std::uint64_t summary_layout = hash_name("helio.summary 2");

}  // namespace

Bytes encode_summary(const Summary& summary) {
  ByteWriter out;
  out.write(summary.setup);
  out.write(summary.files.digest);
  out.write(summary.sources);
  out.write_count(summary.files.fresh.size());
  for (const auto& [path, hash] : summary.files.fresh) {
    out.write_text(path);
    out.write(hash);
  }
  out.write_count(summary.warnings.size());
  for (const std::string& warning : summary.warnings) {
    out.write_text(warning);
  }
  return seal(out, summary_layout);
}

std::optional<Summary> decode_summary(ByteSpan bytes) {
  ByteReader in = unseal(bytes, summary_layout);
  Summary summary{in.read<std::uint64_t>(), {in.read<std::uint64_t>()}, in.read<std::uint64_t>()};
  for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
    const std::string_view path = in.read_text();
    summary.files.fresh.emplace_back(path, in.read<std::uint64_t>());
  }
  for (std::size_t left = in.read_count(); left > 0 && in.ok(); --left) {
    summary.warnings.emplace_back(in.read_text());
  }
  return in.finished() ? std::optional(std::move(summary)) : std::nullopt;
}

bool still_holds(const Summary& summary, std::uint64_t setup, const Path& root,
                 std::span<const SurveyedFile> files) {
  std::uint64_t digest = 0;
  for (const SurveyedFile& file : files) {
    digest += digest_of(file.path, file.state);
  }
  return summary.setup == setup && summary.files.digest == digest &&
         std::ranges::all_of(summary.files.fresh, [&](const auto& fresh) {
           const Result<Bytes> bytes = read_file(root / fresh.first);
           return bytes && hash_bytes(*bytes) == fresh.second;
         });
}

}  // namespace helio::cooking
