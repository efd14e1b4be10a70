#include "helio/asset/table_data.hpp"
#include "helio/ui/detail/line_editor.hpp"
#include "helio/ui/detail/shaping.hpp"
#include "helio/ui/detail/unicode.hpp"
#include "helio/ui/detail/wording.hpp"
#include "tests/support/child.hpp"
#include "tests/ui/ui_world.hpp"

namespace helio::testing {
namespace {

using Lines = std::vector<std::string>;

struct Shaping : ::testing::Test {
  [[nodiscard]] ui::ShapedText shaped(std::string_view words) const {
    return ui::shape(ui::to_utf16(words), {chinese, latin}, "");
  }
  [[nodiscard]] Lines wrapped(std::string_view words, float ems) const {
    Lines lines;
    for (const ui::Line& line : ui::wrap(shaped(words), ems)) {
      lines.push_back(ui::to_utf8(ui::to_utf16(words).substr(line.begin, line.end - line.begin)));
    }
    return lines;
  }

  Bytes file =
      must(read_file(source_folder() / "games/glimmer-isle/assets/ui/noto_sans_sc_subset.ttf"));
  std::shared_ptr<ui::Font> chinese = must(ui::Font::open(file));
  std::shared_ptr<ui::Font> latin = must(ui::Font::open(ui::default_font_file()));
};

TEST_F(Shaping, GlyphsAndAdvancesAreThoseOfHarfBuzzsOwnProgram) {
  const std::string words = "AVATAR office To e\u0301q\u0323";
  const Folder folder;
  folder.write("font.ttf", as_text(ui::default_font_file()));
  folder.write("words", words);
  const Finished run = Child({"hb-shape", "--output-format=json", "--no-glyph-names",
                              "--text-file=words", "font.ttf"},
                             folder.path())
                           .wait();
  const Value expected = must(parse_json(run.out, run.err));
  const ui::ShapedText text = shaped(words);
  const std::vector<float> places = ui::place_units(text, ui::whole_line(text));
  ASSERT_EQ(text.glyphs.size(), expected.elements().size());
  EXPECT_LT(text.glyphs.size(), ui::to_utf16(words).size() - 1);  // A ligature, and é.
  double pen = 0;
  for (const auto& [glyph, wanted] : std::views::zip(text.glyphs, expected.elements())) {
    EXPECT_EQ(glyph.id, wanted.find("g")->integer());
    EXPECT_NEAR((places[glyph.begin] + glyph.offset.x) * latin->units_per_em(),
                pen + *wanted.find("dx")->number(), 0.1);
    pen += *wanted.find("ax")->number();
  }
}

TEST_F(Shaping, EachCharacterComesFromTheFirstFontThatHasIt) {
  const ui::ShapedText text = shaped("a微b");
  ASSERT_EQ(text.glyphs.size(), 3U);
  EXPECT_EQ(text.glyphs[0].font, latin.get());
  EXPECT_EQ(text.glyphs[1].font, chinese.get());
  EXPECT_EQ(text.units[1].advance, 1);
  EXPECT_EQ(text.missing, 0U);
  EXPECT_EQ(shaped("aก").missing, U'ก');
}

// Each Chinese character is one em wide.
TEST_F(Shaping, LinesBreakWhereUnicodeAllowsAndWithinAWordOnlyIfTheyMust) {
  EXPECT_EQ(wrapped("寻回碎片，让灯塔", 4), (Lines{"寻回碎", "片，让灯", "塔"}));
  EXPECT_EQ(wrapped("one two  three", 3.7F), (Lines{"one two", "three"}));
  EXPECT_EQ(wrapped("one\u00a0two x", 3.7F), (Lines{"one\u00a0two", "x"}));
  EXPECT_EQ(wrapped("a\r\n\nb", 100), (Lines{"a", "", "b"}));
  EXPECT_EQ(wrapped("00000", 1.2F), (Lines{"00", "00", "0"}));
  EXPECT_EQ(wrapped("e\u0301o", 0), (Lines{"e\u0301", "o"}));
  EXPECT_EQ(wrapped("", 5), Lines{""});
}

TEST_F(Shaping, HebrewRunsFromTheRightWithItsNumbersFromTheLeft) {
  const ui::ShapedText text = shaped("אב 12");
  const std::vector<float> places = ui::place_units(text, ui::whole_line(text));
  EXPECT_TRUE(text.right_to_left);
  EXPECT_TRUE(
      std::ranges::is_sorted(std::array{places[3], places[4], places[2], places[1], places[0]}));
  EXPECT_FLOAT_EQ(ui::caret_at(text, places, 0), ui::whole_line(text).width);
}

TEST_F(Shaping, WhatIsNoFontIsRefused) {
  EXPECT_TRUE(contains(error_of(ui::Font::open(as_bytes("<html>"))), "not a TrueType"));
  EXPECT_FALSE(ui::Font::open(std::span(file).first(200)));
  EXPECT_FALSE(ui::Font::open({}));
}

TEST(LineEditor, WorksOnWholeCharactersWithinItsLength) {
  ui::LineEditor editor;
  editor.type("a\n👨‍👩‍👧e\u0301xyz", 4);
  EXPECT_EQ(editor.value(), "a👨‍👩‍👧e\u0301x");
  editor.step(false, false);
  editor.erase(false);
  editor.step(false, true);
  editor.type("微", 4);
  EXPECT_EQ(editor.value(), "a微x");
  editor.compose("guang");
  EXPECT_EQ(ui::to_utf8(editor.shown()), "a微guangx");
  editor.select_all();
  editor.erase(true);
  EXPECT_EQ(editor.value(), "");
}

struct Wording : UiWorld {
  std::string words(const ui::Text& text, std::string_view language = "") {
    return ui::Wording{strings, language, input}.of(text);
  }

  ui::Strings strings = must(ui::Strings::decode(encode_table(must(parse_json(R"([
    {"Key": "hello", "en": "Hello, {name}", "ZH": "{name}，你好", "pt_BR": "Olá"},
    {"key": "new", "en": "New"},
    {"key": "key/space", "en": "Space", "zh": "空格"}])",
                                                                              "")))));
};

TEST_F(Wording, ALanguageFallsBackOnItsFamilyAndThenOnTheFirst) {
  const Value values = Value::Object{{"name", "Li"}};
  EXPECT_EQ(words({.key = "hello", .values = values}, "zh-CN"), "Li，你好");
  EXPECT_EQ(words({.key = "hello", .values = values}, "fr"), "Hello, Li");
  EXPECT_EQ(words({.key = "hello"}, "pt-br"), "Olá");
  EXPECT_EQ(words({.key = "new"}, "zh"), "New");
  EXPECT_EQ(words({.key = "absent"}), "absent");
}

TEST_F(Wording, ValuesAreShownAsTheyAreAndUnknownBracesStay) {
  const Value values =
      Value::Object{{"a", "{b}{@jump}"}, {"b", 0.25}, {"c", 3.0}, {"e", 1234567.25}};
  EXPECT_EQ(words({.text = "{e}", .values = values}), "1234567");
  EXPECT_EQ(words({.text = "{a} {{b}} {c} {d} {", .values = values}), "{b}{@jump} {0.25} 3 {d} {");
}

TEST_F(Wording, ABindingIsNamedForTheDeviceThatWasUsedLast) {
  EXPECT_EQ(words({.text = "{@jump} {@jump:pad} {@fire} {@nothing}"}, "zh"),
            "空格 South Mouse Left {@nothing}");
  tap("pad/north");
  EXPECT_EQ(words({.text = "{@move} {@fire}"}), "Left Stick –");
}

}  // namespace
}  // namespace helio::testing
