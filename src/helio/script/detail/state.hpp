// Lua data as canonical bytes: the same for equal data, whatever its addresses or history.
//
// Tables are numbered as they are met, breadth first and in key order, so shared and cyclic ones
// keep their shape and depth is unlimited. A constant table is written by its id.
//
// Saves hold these bytes, so later versions must go on reading them.
#pragma once

#include "helio/script/detail/bindings.hpp"
#include "helio/script/detail/files.hpp"

namespace helio::lua {

/// Refuses a value that could not be saved. It does not look inside a table.
Status check_data(lua_State* lua, int index);

/// Keeps one table on Lua's stack while it lives.
class StateWriter {
 public:
  /// What a value that cannot be saved is blamed on. The text must outlive the writer.
  struct Root {
    std::string_view name;
    std::string_view file;
    std::string_view node;
  };

  /// Without `entities`, it refuses them.
  StateWriter(const Files& files, const Bindings& bindings, ByteWriter& out, bool entities = true);

  /// Writes a table of Lua's registry, and all that it reaches and is not yet written.
  Status write(int reference, const Root& root);

 private:
  /// How a table was reached.
  struct Origin {
    std::size_t parent;
    Key key;
  };

  Status write_value(int index, const Origin& origin);
  void write_table_reference(int index, const Origin& origin);
  Status write_fields(std::size_t number);
  void write_metatable(int table, std::size_t number);
  [[nodiscard]] Failure refusal(Origin origin, std::string_view cause) const;

  lua_State* lua_;
  const Constants& constants_;
  const Bindings& bindings_;
  ByteWriter& out_;
  bool entities_;
  StackScope scope_;
  int tables_;  ///< The stack index of the tables met so far, by number.
  std::unordered_map<const void*, std::size_t> numbers_;
  std::vector<Origin> origins_;
  std::size_t written_ = 0;
  Root root_;
  std::vector<Key> keys_;
};

/// Keeps one table on Lua's stack while it lives.
class StateReader {
 public:
  /// With `now`, the bytes may be of another run or of other content: what that no longer has is
  /// read as nil, with a warning.
  StateReader(Files& files, const Bindings& bindings, ByteReader& in, EntityMap now = {});

  /// Pushes the table that the matching `StateWriter::write` wrote. `root` is for warnings.
  Status read(std::string_view root = {});

 private:
  Status push_value();
  Status push_view();
  Status push_box();
  Status push_constant();
  Status push_script();
  /// Whether the bytes may name an asset that is gone, and this one is.
  [[nodiscard]] bool is_lost(Guid asset) const;
  Status push_lost(std::string_view what);
  Status read_fields(int table);

  lua_State* lua_;
  Files& files_;
  const Bindings& bindings_;
  ByteReader& in_;
  EntityMap now_;
  std::string root_;
  std::vector<std::string>
      paths_;  ///< Of each table, from its root. Only with `now_`, as the next.
  std::string path_;
  std::set<std::string> losses_;
  StackScope scope_;
  int tables_;
  lua_Integer made_ = 0;
  lua_Integer filled_ = 0;
};

Failure damaged_state();

}  // namespace helio::lua
