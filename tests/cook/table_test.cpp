#include "helio/asset/table_data.hpp"
#include "helio/cook/tables/csv.hpp"
#include "helio/core/json.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

using cooking::CsvSettings;

/// As JSON with single quotes, then any warnings; or the error.
std::string csv(std::string_view source, const CsvSettings& settings = {}) {
  const Result<cooking::CsvTable> table = cooking::parse_csv(source, settings);
  if (!table) {
    return table.error().describe();
  }
  std::string result = write_json(table->rows, JsonLayout::Compact);
  std::ranges::replace(result, '"', '\'');
  for (const Error& warning : table->warnings) {
    result += warning.describe();
  }
  return result;
}

TEST(CookTable, EachSpreadsheetsWayOfSavingGivesTheSameRows) {
  for (const std::string_view source : {
           "name,speed,flies\nBat é,1.5,true\nToad,2,false",
           "\xef\xbb\xbfname,speed,flies\r\nBat é,1.5,TRUE\r\nToad,2,FALSE\r\n",
           "name,speed,flies\rBat é,1.5,True\rToad,2,False\r",
           "name;speed;flies\r\nBat é;1,5;TRUE\r\nToad;2;FALSE\r\n",
           "name\tspeed\tflies\nBat é\t1.5\ttrue\nToad\t2\tfalse\n",
           "sep=|\r\nname|speed|flies\r\nBat é|1.5|true\r\nToad|2|false\r\n",
           "\"name\",\"speed\",\"flies\"\n\"Bat é\",\"1.5\",\"true\"\n\"Toad\",\"2\",\"false\"\n",
           "\n name , speed,flies,,\nBat é , 1.5,true,,\n,,,,\nToad,2,false,,\n\n,,,,\n",
       }) {
    EXPECT_EQ(csv(source),
              "[{'name':'Bat é','speed':1.5,'flies':true},{'name':'Toad','speed':2,'flies':false}]")
        << source;
  }
}

TEST(CookTable, QuotesHoldSeparatorsBreaksAndQuotes) {
  EXPECT_EQ(csv("a,b\r\n\"x,y\",\" say \"\"hi\"\"\r\nbye\"\r\n5\" nail,\r\n"),
            R"([{'a':'x,y','b':' say \'hi\'\nbye'},{'a':'5\' nail'}])");
  EXPECT_EQ(csv("name;size, in m\nRock;1,5\n\"Log; old\";2\n"),
            "[{'name':'Rock','size, in m':1.5},{'name':'Log; old','size, in m':2}]");
}

TEST(CookTable, AColumnHasOneType) {
  EXPECT_EQ(csv("n,word\n-3,inf\n+4,nan\n1E+03,7\n.5,e\n"),
            "[{'n':-3,'word':'inf'},{'n':4,'word':'nan'},{'n':1000.0,'word':'7'},"
            "{'n':0.5,'word':'e'}]");
  EXPECT_EQ(csv("code\n007\n99999999999999999999\n"),
            "[{'code':'007'},{'code':'99999999999999999999'}]");
  EXPECT_TRUE(contains(csv("hp\n1\n\"1,200\"\n"),
                       "[{'hp':'1'},{'hp':'1,200'}]line 3:1: \"1,200\" is not a plain number"));
  EXPECT_EQ(csv("hp\n1\n\"1,5\"\n", {.decimal = cooking::DecimalMark::Comma}),
            "[{'hp':1},{'hp':1.5}]");
  EXPECT_EQ(csv("a;b\n1.200;0.125\n"), "[{'a':1.2,'b':0.125}]");
  EXPECT_EQ(csv("id\n1\nx\n", {.text_columns = {"id"}}), "[{'id':'1'},{'id':'x'}]");
  EXPECT_EQ(csv("1,,3\n\n4,5\n\n", {.header = false}), "[[1,null,3],[],[4,5]]");
}

TEST(CookTable, WhatIsWrongOrUnclearIsNamed) {
  using namespace std::string_view_literals;
  for (const auto& [source, cause] : std::vector<std::pair<std::string_view, std::string_view>>{
           {"a\ncaf\xe9\n", "2: the file is not UTF-8"},
           {"\xff\xfe"
            "a\0"sv,
            "1: the file is not UTF-8"},
           {"a\0,\0"sv, "1: the file is not UTF-8"},
           {"", "the file is empty"},
           {"a,b,a\n", "1:5: two columns are named \"a\""},
           {"a,b\né,2,3\n", "2:5: this cell's column has no name"},
           {"a\n\"x\n", "2:1: this quote is never closed"},
           {"a\n\"x\"y\n", "2:4: text follows a closing quote"},
           {"a;b,c\n1;2,3\n", "set \"separator\""},
           {"a;b\n1;1.200\n", "2:3: 1.200 may be a fraction or thousands"},
           {"a\tb\n1\t-1,200\n", "2:3: -1,200 may be a fraction or thousands"},
           {"a;b\n1,5;1.200\n", "2:5: 1.200 has a point, and 1,5 on line 2 has a comma"}}) {
    EXPECT_TRUE(contains(csv(source), cause));
  }
  EXPECT_TRUE(contains(csv("name\n", {.text_columns = {"nane"}}), "did you mean \"name\"?"));
  EXPECT_TRUE(contains(csv("a" + std::string(2'000'000, ',')), "over the limit of 2000000 cells"));
}

TEST(CookTable, JsonAndCsvFilesAreAssetsAndTheInputMapIsNone) {
  TestProject project;
  project.write("assets/a.JSON", "\xef\xbb\xbf{\"x\": [1, 2.5, null]}");
  project.write("assets/b.tsv", "x,y\n\"Hi\", he said\n");
  project.write("assets/input.json", R"({"actions": {}})");
  project.must_cook();
  const auto json = [&](std::string_view path) {
    return write_json(must(decode_table(project.cooked(path))), JsonLayout::Compact);
  };
  EXPECT_EQ(json("assets/a.JSON"), R"({"x":[1,2.5,null]})");
  EXPECT_EQ(json("assets/b.tsv"), R"([{"x,y":"\"Hi\", he said"}])");
  EXPECT_EQ(project.record("assets/input.json").type, asset_type::input_map);
  EXPECT_TRUE(contains(project.fault_of("assets/a.JSON", "[1,]"), "assets/a.JSON:1:4"));
}

}  // namespace
}  // namespace helio::testing
