#include "helio/cook/inspect.hpp"

#include "helio/asset/pack.hpp"
#include "helio/cli/detail/commands.hpp"
#include "helio/cli/detail/pack.hpp"
#include "helio/command/options.hpp"
#include "helio/core/json.hpp"

namespace helio::detail {
namespace {

/// On one line, with no quotes or braces.
std::string in_words(const Value& value) {
  if (const auto* const words = value.as<std::string>()) {
    return *words;
  }
  std::string line;
  for (const auto& [key, member, place] : value.members()) {
    line += text("{}{} {}", line.empty() ? "" : ", ", key, in_words(member));
  }
  for (const Value& element : value.elements()) {
    line += text("{}{}", line.empty() ? "" : " ", in_words(element));
  }
  if (const auto* const fraction = value.as<double>()) {
    return text("{:.6g}", *fraction);
  }
  const bool plain = value.number() || value.as<bool>() != nullptr;
  return plain ? write_json(value, JsonLayout::Compact) : line.empty() ? "none" : line;
}

std::string as_lines(const Value& facts) {
  constexpr int width = 20;
  std::string lines;
  for (const auto& [key, value, place] : facts.members()) {
    const bool tall = !value.elements().empty() && !value.elements()[0].number();
    std::string_view label = key;
    for (const Value& item : tall ? value.elements() : std::span(&value, 1)) {
      lines += text("{:<{}}{}\n", std::exchange(label, {}), width, in_words(item));
    }
  }
  return lines;
}

}  // namespace

Command inspect_command() {
  const auto given = std::make_shared<cooking::Inspection>();
  std::vector<Option> options = pose_options(given->animation, given->time);
  options.insert(options.begin(),
                 path_option("FILE", "FILE", "A model, image, sound, table, cooked file or pack",
                             given->file));
  return {"inspect", "Describe one file, as its source has it", std::move(options),
          [given](const Context& context) -> Result<Outcome> {
            if (is_pack(given->file)) {
              return inspect_pack(given->file, context);
            }
            JobPool jobs(processor_count());
            cooking::Inspection inspection = *given;
            inspection.jobs = &jobs;
            const Value facts = HELIO_TRY(inspect_file(inspection));
            return Outcome{facts, as_lines(facts)};
          }};
}

}  // namespace helio::detail
