#include "helio/script/compile.hpp"

#include "tests/script/script_world.hpp"

namespace helio::testing {
namespace {

std::string assets_in(std::string_view source) {
  std::string found;
  for (const AssetLiteral& asset : must(compile_script(source, "a.lua")).assets) {
    found += text("{}@{}:{} ", asset.path, asset.place.line, asset.place.column);
  }
  return found;
}

TEST(CompileScript, ASyntaxErrorNamesTheFileAndTheLine) {
  const std::string path = "assets/" + std::string(80, 'x') + "/é door.lua";
  EXPECT_EQ(error_of(compile_script("local a\r\n\r\na = = 1", path)),
            path + ":3: unexpected symbol near '='");
}

TEST(CompileScript, AFileAsEditorsSaveItCooksToTheSameBytes) {
  const Bytes clean = must(compile_script("\nlocal a = [[x\ny]]\nreturn a\n", "a.lua")).cooked;
  for (const char* const saved : {"\xef\xbb\xbf\r\nlocal a = [[x\r\ny]]\r\nreturn a\r\n",
                                  "#!/usr/bin/env lua\rlocal a = [[x\ry]]\rreturn a\r"}) {
    EXPECT_EQ(must(compile_script(saved, "a.lua")).cooked, clean);
  }
}

TEST(CompileScript, RefusesWhatIsNotSourceText) {
  EXPECT_HAS(error_of(compile_script({"\xff\xfex\0", 4}, "a.lua")), "a.lua: the file is UTF-16");
  EXPECT_HAS(error_of(compile_script("\x1bLua", "a.lua")), "a.lua: attempt to load a binary chunk");
}

TEST(CompileScript, FindsEachWayToWriteALiteral) {
  EXPECT_EQ(assets_in("x = asset('a.wav')\n y = asset \"\\x62.wav\"\nz = {asset [=[é.wav]=]}"),
            "a.wav@1:11 b.wav@2:12 é.wav@3:12 ");
  EXPECT_EQ(assets_in("require 'a.b' require 'a.x/c' require 'a/d.lua'"),
            "a/b.lua@1:9 a.x/c.lua@1:23 a/d.lua@1:39 ");
}

TEST(CompileScript, IgnoresWhatOnlyLooksLikeAnAsset) {
  EXPECT_EQ(assets_in(R"lua(
    -- asset("comment")
    --[==[ ]] asset("long comment") ]==]
    local s = 'asset("string") \' asset("still")'
    local t = { asset = prop.asset("sound"), other = s:asset("method") }
    local function f(asset) return asset("parameter") end
    for _, asset in ipairs(t) do asset("loop") end
  )lua"),
            "");
}

TEST(CompileScript, APathThatIsNotALiteralIsAnError) {
  for (const char* const use : {"asset(name)", "asset('a' .. b)", "asset", "require(name)"}) {
    const std::string error = error_of(compile_script(text("\nx = {}", use), "a.lua"));
    EXPECT_HAS(error, "a.lua:2:5: `");
    EXPECT_HAS(error, "takes one literal path");
  }
}

TEST(CompileScript, NamingAssetsByAnotherNameIsAnErrorAsTheExportWouldLackThem) {
  for (const char* const use : {"assets", "assets['lazy']", "assets:lazy('a')", "_ENV.require('a')",
                                "_G.assets", "_G['asset']"}) {
    EXPECT_HAS(error_of(compile_script(text("\nx = {}", use), "a.lua")), "a.lua:2:5: write `");
  }
  EXPECT_TRUE(compile_script("local assets = {} x = assets, _G.world, t.assets", "a.lua"));
}

TEST(CompileScript, RewritingKeepsPrecedence) {
  EXPECT_EQ(output_of("local a, t = 3, {1, 2}\n"
                      "print(-a^2, -a^3, 2^-1, 2^a^2, 2^2^a, #t^3 or 0)",
                      ""),
            "main.lua:3: node \"hero\": attempt to perform arithmetic on a table value\n");
  EXPECT_EQ(output_of("local a, t = 3, {1, 2}\n"
                      "print(-a^2, -a^3, 2^-1, 2^a^2, 2^2^a, (#t)^3, 2^#t*3, #t+1, #'ab'..'c')"),
            "-9.0\t-27.0\t0.5\t512.0\t256.0\t8.0\t12.0\t3\t2c\n");
}

TEST(CompileScript, RewritingFollowsEveryKindOfStatement) {
  EXPECT_EQ(output_of(R"lua(
    global print, ipairs, select
    local <const> one, two = 1, 0x1p+1
    local sum <const>, n = 1e+0, 0
    local function add(...list) for _, x in ipairs(list) do n=n+x end return select("#", ...) end
    local t = { [one] = 1; two, x = { y = function(s) n=n+#s end } }
    for i = 1, 3 do if i == 2 then goto skip elseif i > 2 then break else add(i) end ::skip:: end
    repeat local done = true; (add)(10, 20) until done
    while n < 32 do n = n + 1 end
    do local global = 0; global = global + 1; t.x.y "abc"; t["x"].y { global } end
    print(n + sum, .5 // 1, ~0 >> 63)
  )lua"),
            "37.0\t0.0\t1\n");
}

}  // namespace
}  // namespace helio::testing
