#include <set>

#include "helio/asset/pack_writer.hpp"
#include "helio/core/hash.hpp"
#include "tests/asset/test_store.hpp"

namespace helio::testing {
namespace {

struct Packs : ::testing::Test, CookedFolder {
  Packs() {
    put("a", 300);
    put("b", 70);
    put("c", 400, {"a", "b"});
  }

  [[nodiscard]] Result<Mounts> mounted(const Paths& names) const {
    Mounts mounts;
    for (const std::string& name : names) {
      HELIO_TRY(mounts.mount(std::array{out / name}));
    }
    return mounts;
  }
  [[nodiscard]] Status try_pack(const std::string& name, const Paths& base = {},
                                unsigned threads = 1) const {
    save();
    Mounts source;
    must(source.mount(std::array{path()}));
    const Mounts before = must(mounted(base));
    JobPool jobs(threads);
    return write_pack(source, out / name, jobs, {base.empty() ? nullptr : &before});
  }
  void pack(const std::string& name, const Paths& base = {}) const { must(try_pack(name, base)); }
  [[nodiscard]] std::string version_of(const std::string& name) const {
    return to_hex(must(Pack::open(out / name)).version());
  }

  /// The assets that cannot be read. Each of the others must be the folder's.
  [[nodiscard]] Paths lost_in(const Paths& names) const {
    const Mounts mounts = must(mounted(names));
    Paths lost;
    for (const auto& [name, record] : records) {
      const Result<Bytes> bytes = mounts.read_asset(record);
      if (bytes) {
        EXPECT_EQ(*bytes, must(read_file(file_of(name))));
        continue;
      }
      lost.push_back(name);
      EXPECT_EQ(bytes.error().file, name);
      EXPECT_TRUE(contains(bytes.error().message, names.back()));
      EXPECT_FALSE(bytes.error().message.contains(".helio"));
    }
    return lost;
  }

  /// The assets that have any of these bytes of the pack.
  [[nodiscard]] Paths assets_at(const Pack& whole, std::size_t begin, std::size_t end) const {
    Paths touched;
    for (const auto& [name, record] : records) {
      const PackEntry& entry = *whole.find(to_hex(record.content));
      if (entry.offset < end && begin < entry.offset + entry.stored_size) {
        touched.push_back(name);
      }
    }
    return touched;
  }

  Folder out;
};

TEST_F(Packs, HoldEachContentOnceAndAreTheSameOnAnyThreads) {
  put("larger than a read", 400'000);
  records["twin"] = records["a"];
  records["twin"].guid = derive_guid(records["twin"].path = "twin");
  pack("one.pack");
  must(try_pack("four.pack", {}, 4));
  EXPECT_EQ(out.read("one.pack"), out.read("four.pack"));
  EXPECT_EQ(lost_in({"one.pack"}), Paths());
  EXPECT_EQ(must(Pack::open(out / "one.pack")).entries().size(), 5U);
  EXPECT_LT(out.read("one.pack").size(), 240'000U);  // Half of each byte is random.
}

TEST_F(Packs, AreLaidOutAsDocumented) {
  const std::string index = std::string("\1\7catalog") + "\xc2\x94\xd3\x38\x05\x80\x06\x2d" +
                            std::string(8, '\0');  // One empty file, by XXH3's own test vector.
  std::string front = std::string("helio.pack\0\0\1\0\0\0\7\0\0\0\0\0\0\0\x19\0\0\0\0\0\0\0", 32);
  const std::uint64_t checksum = hash_text(index, hash_text(front));
  front.append(as_text(std::as_bytes(std::span(&checksum, 1)))) += index;
  out.write("by hand", front);
  const Pack opened = must(Pack::open(out / "by hand"));
  EXPECT_EQ(opened.base(), 7U);
  EXPECT_EQ(must(opened.read(*opened.find("catalog"))), Bytes());
  EXPECT_EQ(as_text(encode_pack_front(7, opened.entries())), front);
}

TEST_F(Packs, CutAnywhereLoseOnlyWhatWasCutOff) {
  pack("whole.pack");
  const Pack whole = must(Pack::open(out / "whole.pack"));
  const std::string bytes = out.read("whole.pack");
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    must(write_file(out / "cut.pack", bytes.substr(0, size), Durability::Cache));
    if (size < whole.entries()[1].offset) {
      ASSERT_TRUE(contains(error_of(AssetStore().mount(out / "cut.pack")), "cut.pack: ")) << size;
    } else {
      ASSERT_EQ(lost_in({"cut.pack"}), assets_at(whole, size, bytes.size())) << size;
    }
  }
}

TEST_F(Packs, WithABitFlippedAnywhereLoseOnlyItsAssetAndNeverGiveWrongBytes) {
  pack("whole.pack");
  const Pack whole = must(Pack::open(out / "whole.pack"));
  std::set<std::string> ever_lost;
  for (std::size_t at = 0; at < whole.file().size(); ++at) {
    std::string bytes = out.read("whole.pack");
    bytes[at] = static_cast<char>(bytes[at] ^ (1 << at % 8));
    must(write_file(out / "bad.pack", bytes, Durability::Cache));
    if (const Status opened = AssetStore().mount(out / "bad.pack"); !opened) {
      ASSERT_LT(at, whole.entries()[1].offset);
      ASSERT_TRUE(contains(error_of(opened), "bad.pack: "));
      continue;
    }
    ASSERT_GE(at, whole.entries()[0].offset);
    // A frame of zstd has a few bits that mean nothing.
    if (const Paths lost = lost_in({"bad.pack"}); !lost.empty()) {
      ASSERT_EQ(lost, assets_at(whole, at, at + 1)) << at;
      ever_lost.insert(lost[0]);
    }
  }
  EXPECT_EQ(ever_lost.size(), records.size());
}

TEST_F(Packs, WithImpossibleSizesAreRefused) {
  const auto read_first = [&](const std::vector<PackEntry>& entries) -> Result<Bytes> {
    out.write("bad.pack", std::string(as_text(encode_pack_front(0, entries))) + "0123456789");
    const Pack opened = HELIO_TRY(Pack::open(out / "bad.pack"));
    return opened.read(opened.entries()[0]);
  };
  for (const std::vector<PackEntry>& entries :
       std::vector<std::vector<PackEntry>>{{},
                                           {{"other"}},
                                           {{"catalog"}, {"catalog"}},
                                           {{"catalog", 0, 5, 10}},
                                           {{"catalog", 0, 1 << 30, 10}},
                                           {{"catalog", 0, 0xffffffff, 0xfffffff0}}}) {
    EXPECT_TRUE(contains(error_of(read_first(entries)), "has a damaged index"));
  }
  EXPECT_TRUE(contains(error_of(read_first({{"catalog", 0, 1 << 30, 1 << 29}})), "is cut short"));
}

TEST_F(Packs, APatchHoldsWhatChangedAndStacksOnItsBase) {
  pack("1.pack");
  put("a", 300, {}, 1);
  put("new", 100);
  records.erase("b");
  pack("1-2.pack", {"1.pack"});
  pack("2.pack");
  EXPECT_EQ(must(Pack::open(out / "1-2.pack")).entries().size(), 3U);
  EXPECT_EQ(lost_in({"1.pack", "1-2.pack"}), Paths());

  put("a", 300);  // As it was at first, which the whole of version 2 does not have.
  pack("2-3.pack", {"1.pack", "1-2.pack"});
  EXPECT_EQ(lost_in({"1.pack", "1-2.pack", "2-3.pack"}), Paths());
  EXPECT_EQ(lost_in({"2.pack", "2-3.pack"}), Paths());
  EXPECT_EQ(must(must(mounted({"2.pack", "2-3.pack"})).read_catalog()).encode(), save().encode());
}

TEST_F(Packs, APatchIsRefusedOnAnotherBaseOrNone) {
  pack("1.pack");
  put("a", 300, {}, 1);
  pack("2.pack");
  put("a", 300, {}, 2);
  pack("2-3.pack", {"2.pack"});
  const std::string refusal = "2-3.pack: this is a patch for version " + version_of("2.pack");
  const std::string on_another = error_of(mounted({"1.pack", "2-3.pack"}));
  EXPECT_TRUE(contains(on_another, refusal));
  EXPECT_TRUE(contains(on_another, "1.pack is version " + version_of("1.pack")));
  EXPECT_TRUE(contains(error_of(mounted({"2-3.pack"})), refusal + ", and no pack"));
  EXPECT_TRUE(contains(error_of(mounted({"2.pack", "2-3.pack", "2-3.pack"})), refusal));
}

TEST_F(Packs, TheLaterOfAPackAndAFolderIsRead) {
  pack("old.pack");
  put("a", 500, {}, 1);
  save();
  for (const auto& [places, size] : {std::pair(std::array{out / "old.pack", path()}, 500U),
                                     std::pair(std::array{path(), out / "old.pack"}, 300U)}) {
    AssetStore store;
    must(store.mount(places));
    EXPECT_EQ(must(store.share(derive_guid("a"), ""))->file.size(), size);
  }
}

TEST_F(Packs, ThatCannotBeFinishedLeaveTheOldFileAndNoDraft) {
  out.write("game.pack", "old");
  std::filesystem::resize_file(file_of("c"), 100);
  EXPECT_TRUE(contains(error_of(try_pack("game.pack")), "c: its cooked data is damaged"));
  EXPECT_EQ(out.read("game.pack"), "old");
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(out.path())), 1);
}

}  // namespace
}  // namespace helio::testing
