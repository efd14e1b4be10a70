#include <ranges>

#include "helio/player/testing/suite.hpp"
#include "helio/ui/plain_text.hpp"

namespace helio {
namespace {

/// XML 1.0 has no way to write most control characters, or U+FFFE and U+FFFF.
std::string xml_text(std::string_view words) {
  std::string escaped;
  for (const char letter : ui::valid_utf8(words)) {
    if (std::string_view("<>&\"'\n\t\r").contains(letter)) {
      escaped += text("&#{};", static_cast<int>(letter));
    } else {
      escaped += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    }
    if (escaped.ends_with("\xef\xbf\xbe") || escaped.ends_with("\xef\xbf\xbf")) {
      escaped.back() = '\xbd';
    }
  }
  return escaped;
}

std::string totals(std::span<const TestResult> results) {
  double seconds = 0;
  std::size_t failures = 0;
  for (const TestResult& result : results) {
    seconds += result.seconds;
    failures += result.failure ? 1 : 0;
  }
  return text(R"(tests="{}" failures="{}" errors="0" time="{:.3f}")", results.size(), failures,
              seconds);
}

}  // namespace

std::string junit_report(std::span<const TestResult> results) {
  std::string xml =
      text("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", totals(results));
  const auto same_file = [](const TestResult& one, const TestResult& next) {
    return one.file == next.file;
  };
  for (const auto suite : std::views::chunk_by(results, same_file)) {
    const std::string file = xml_text(suite.front().file);
    xml += text("  <testsuite name=\"{}\" {}>\n", file, totals(suite));
    for (const TestResult& test : suite) {
      xml += text(R"(    <testcase name="{0}" classname="{1}" file="{1}" time="{2:.3f}">)",
                  xml_text(test.name), file, test.seconds);
      if (test.failure) {
        const std::string where =
            test.recording.empty() ? "" : "\nrecording: " + test.recording.string();
        xml += text(R"(<failure message="{}">{}</failure>)",
                    xml_text(test.failure->substr(0, test.failure->find('\n'))),
                    xml_text(*test.failure + where));
      }
      xml += test.output.empty() ? "" : text("<system-out>{}</system-out>", xml_text(test.output));
      xml += "</testcase>\n";
    }
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace helio
