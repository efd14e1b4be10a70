#include "helio/script/detail/bound_function.hpp"

#include <cmath>

namespace helio::lua {
namespace {

constexpr std::size_t most_cells = 16;
constexpr std::size_t frame_bytes = 1024;

/// A float or an entity is always written before it is read, so it needs no constructor.
bool is_bare(const Type& type) {
  return type.kind == Kind::Float || type.kind == Kind::Entity;
}

}  // namespace

class BoundFunction::Frame {
 public:
  explicit Frame(const BoundFunction& function)
      : function_(function),
        borrows_(!function.kept_.empty() && !std::exchange(function.kept_in_use_, true)) {
    for (std::size_t i = 0; const Cell& cell : function.cells_) {
      values[i] = &bytes_[cell.offset];
      if (!is_bare(*cell.type) && (cell.type->trivial || !borrows_)) {
        cell.type->construct(values[i]);
      }
      ++i;
    }
    for (Kept& kept : borrows_ ? std::span(function.kept_) : std::span<Kept>()) {
      values[kept.cell] = kept.value.data();
      kept.value.type().assign(kept.value.data(), kept.blank.data());
    }
  }
  Frame(const Frame&) = delete;
  Frame& operator=(const Frame&) = delete;
  ~Frame() {
    if (borrows_) {
      function_.kept_in_use_ = false;
      return;
    }
    for (const Kept& kept : function_.kept_) {
      kept.value.type().destroy(values[kept.cell]);
    }
  }

  std::array<void*, most_cells> values;

 private:
  const BoundFunction& function_;
  bool borrows_;
  alignas(std::max_align_t) std::array<std::byte, frame_bytes> bytes_;
};

BoundFunction::BoundFunction(const Function& function, const Marshal& marshal, lua_State* lua)
    : function_(function), marshal_(marshal), lua_(lua) {
  std::size_t size = 0;
  const auto add = [&](const Type* type) {
    if (!type->trivial) {
      kept_.emplace_back(cells_.size(), Instance(*type), Instance(*type));
    }
    size += -size % type->alignment;
    cells_.push_back({type, std::exchange(size, size + type->size)});
  };
  for (const Parameter& parameter : function.parameters) {
    add(parameter.type);
  }
  if (function.result != nullptr) {
    add(function.result);
  }
  HELIO_ASSERT(cells_.size() <= most_cells && size <= frame_bytes,
               text("the parameters of {}.{} are too large", function.scope, function.name));
}

Result<int> BoundFunction::call(Entity self, int first) const {
  const Frame frame(*this);
  if (function_.member) {
    *static_cast<Entity*>(frame.values[0]) = self;
  }
  if (const Status read = read_arguments(frame, first); !read) [[unlikely]] {
    return refusal(read.error());
  }
  const std::size_t count = function_.parameters.size();
  void* const result = function_.result != nullptr ? frame.values[count] : nullptr;
  if (const Status done = function_.invoke({frame.values.data(), count}, result); !done)
      [[unlikely]] {
    return refusal(done.error());
  }
  if (result == nullptr) {
    return 0;
  }
  if (!function_.result->trivial) {
    HELIO_TRY(reserve_stack(lua_));
  }
  marshal_.push_object(*function_.result, result);
  return 1;
}

Status BoundFunction::read_arguments(const Frame& frame, int first) const {
  int index = first;
  for (std::size_t i = function_.member ? 1 : 0; i < function_.parameters.size(); ++i, ++index) {
    const auto& [name, type, options] = function_.parameters[i];
    const int given = lua_type(lua_, index);
    if (type->kind == Kind::Float && given == LUA_TNUMBER) {  // The commonest case, in line.
      const auto number = static_cast<float>(lua_tonumber(lua_, index));
      *static_cast<float*>(frame.values[i]) = number;
      if (std::isfinite(number) && number >= options.min && number <= options.max) {
        continue;
      }
    }
    if (given <= LUA_TNIL && (type->kind == Kind::Entity || type->kind == Kind::Asset)) {
      return fail("{}: expected an {}, not nil", name,
                  type->kind == Kind::Entity ? "entity" : "asset");
    }
    HELIO_TRY(within(name, marshal_.read_object(index, *type, frame.values[i], options)));
  }
  if (lua_gettop(lua_) >= index) {
    return fail("too many arguments: it takes {}", index - first);
  }
  return {};
}

Failure BoundFunction::refusal(const Error& error) const {
  const bool method = function_.member && function_.role == Function::Role::Call;
  return fail("{}{}{}: {}", function_.scope, method ? ':' : '.', function_.name, error.describe());
}

}  // namespace helio::lua
