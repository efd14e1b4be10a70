#include "helio/script/detail/bindings.hpp"

#include <algorithm>

#include "helio/core/serialize.hpp"
#include "helio/script/detail/constants.hpp"
#include "helio/script/scripts.hpp"

namespace helio::lua {

namespace {

constexpr std::size_t most_floats = 4;

bool takes_only_floats(const Function& function) {
  const auto is_any_float = [](const Parameter& parameter) {
    return parameter.type->kind == Kind::Float && std::isinf(parameter.options.min) &&
           std::isinf(parameter.options.max);
  };
  return function.member && function.result == nullptr &&
         function.parameters.front().type->kind == Kind::Entity &&
         function.parameters.size() <= 1 + most_floats &&
         std::ranges::all_of(std::span(function.parameters).subspan(1), is_any_float);
}

}  // namespace

Bindings::Bindings(Vm& vm, Scene& scene, const Marshal& marshal)
    : vm_(vm),
      lua_(vm.state()),
      scene_(scene),
      world_(scene.world()),
      registry_(scene.simulation().registry()),
      marshal_(marshal) {
  vm.bindings = this;
  add_member(scope_named("Entity"), "valid", Member::Sort::Valid);
  for (const Type* const component : registry_.components()) {
    const std::uint32_t scope = scope_named(component->name);
    scopes_[scope].component = component;
    add_member(0, component->name, Member::Sort::Component).number = static_cast<int>(scope);
    for (const Field& field : component->fields) {
      if (!field.options.hidden) {
        add_member(scope, field.name, Member::Sort::Field).field = &field;
      }
    }
  }
  for (const Type* const handle : marshal.handles()) {
    scope_named(handle->name);
  }
  for (const Function& function : registry_.functions()) {
    add_registered(function);
  }
  vm.push_native<&Bindings::add_component>(this);
  add_function("Entity", "add");
  vm.push_native<&Bindings::remove_component>(this);
  add_function("Entity", "remove");
}

std::uint32_t Bindings::scope_named(std::string_view name) {
  const auto found = std::ranges::find(scopes_, name, &Scope::name);
  const auto next = static_cast<std::uint32_t>(scopes_.size());
  return found != scopes_.end() ? found->number : scopes_.emplace_back(*this, next, name).number;
}

std::optional<View> Bindings::view_named(std::string_view name, Entity entity) const {
  const auto found = std::ranges::find(scopes_, name, &Scope::name);
  return found != scopes_.end() && found->number < view_scopes()
             ? std::optional(View{entity, static_cast<std::uint8_t>(found->number)})
             : std::nullopt;
}

Bindings::Member& Bindings::add_member(std::uint32_t scope, std::string_view name,
                                       Member::Sort sort) {
  for (Member& member : members_) {
    if (member.scope == scope && member.name == name) {
      HELIO_ASSERT(sort == Member::Sort::Property && member.sort == sort,
                   text("{}.{} is registered twice", scopes_[scope].name, name));
      return member;
    }
  }
  push(lua_, name);
  const void* const key = lua_topointer(lua_, -1);
  take_reference(lua_);  // For ever, so that the name keeps its address.
  return members_.emplace_back(Member{.key = key, .scope = scope, .sort = sort, .name = name});
}

void Bindings::add_function(std::string_view scope, std::string_view name) {
  const int reference = take_reference(lua_);
  add_member(scope_named(scope), name, Member::Sort::Function).number = reference;
}

void Bindings::add_slot(std::string_view scope, std::string_view name, Slot slot) {
  add_member(scope_named(scope), name, Member::Sort::Slot).number = std::to_underlying(slot);
}

void Bindings::add_registered(const Function& function) {
  const std::uint32_t scope = scope_named(function.scope);
  HELIO_ASSERT(function.member == (scope < view_scopes()),
               text("{}.{}: only Entity, components and handles have methods, and they have no "
                    "other functions",
                    function.scope, function.name));
  Call& call = calls_.emplace_back(*this, BoundFunction(function, marshal_, lua_), scope);
  if (function.role == Function::Role::Call) {
    if (takes_only_floats(function)) {
      lua_pushlightuserdata(lua_, &call);
      lua_pushcclosure(lua_, Call::invoke_with_floats, 1);
    } else {
      vm_.push_native<&Call::invoke>(&call);
    }
    add_function(function.scope, function.name);
    return;
  }
  Member& member = add_member(scope, function.name, Member::Sort::Property);
  (function.role == Function::Role::Getter ? member.getter : member.setter) = &call.bound;
}

void Bindings::finish() {
  const StackScope stack(lua_);
  by_key_.resize(std::bit_ceil(4 * members_.size()));
  for (const Member& member : members_) {
    std::size_t probe = first_probe(member.key, member.scope);
    while (by_key_[probe] != nullptr) {
      probe = (probe + 1) & (by_key_.size() - 1);
    }
    by_key_[probe] = &member;
  }
  for (std::size_t scope = view_scopes(); scope < scopes_.size(); ++scope) {
    make_table(scopes_[scope]);
  }

  push(lua_, View());  // All light userdata share one metatable.
  lua_newtable(lua_);
  lua_pushcfunction(lua_, index_quickly);
  set_raw(lua_, -2, "__index");
  vm_.push_native<&Bindings::assign_view>(this);
  set_raw(lua_, -2, "__newindex");
  vm_.push_native<&Bindings::describe_view>(this);
  set_raw(lua_, -2, "__tostring");
  lua_setmetatable(lua_, -2);

  push(lua_, Slot::AssetMetatable);
  vm_.push_native<&Bindings::describe_asset>(this);
  set_raw(lua_, -2, "__tostring");
}

void Bindings::make_table(Scope& scope) {
  const StackScope stack(lua_);
  lua_pushglobaltable(lua_);
  lua_newtable(lua_);
  for (const Member& member : members_) {
    if (member.scope == scope.number && member.sort == Member::Sort::Function) {
      push_reference(lua_, member.number);
      set_raw(lua_, -2, member.name);
    }
  }
  lua_newtable(lua_);
  vm_.push_native<&Scope::index_table>(&scope);
  set_raw(lua_, -2, "__index");
  lua_setmetatable(lua_, -2);
  set_raw(lua_, -2, scope.name);
}

void Bindings::allow_setters() {
  for (std::size_t scope = view_scopes(); scope < scopes_.size(); ++scope) {
    const StackScope stack(lua_);
    lua_getglobal(lua_, std::string(scopes_[scope].name).c_str());
    lua_getmetatable(lua_, -1);
    vm_.push_native<&Scope::assign_table>(&scopes_[scope]);
    set_raw(lua_, -2, "__newindex");
  }
}

std::size_t Bindings::first_probe(const void* key, std::uint32_t scope) const {
  const std::uint64_t mixed = (std::bit_cast<std::uint64_t>(key) + scope) * 0x9e3779b97f4a7c15;
  return mixed >> 40 & (by_key_.size() - 1);
}

inline const Bindings::Member* Bindings::find(std::uint32_t scope) const {
  const void* const key = lua_topointer(lua_, 2);
  for (std::size_t probe = first_probe(key, scope); const Member* const member = by_key_[probe];
       probe = (probe + 1) & (by_key_.size() - 1)) {
    if (member->key == key && member->scope == scope) [[likely]] {
      return member;
    }
  }
  return find_by_text(scope);
}

const Bindings::Member* Bindings::find_by_text(std::uint32_t scope) const {
  const std::string_view name = lua_type(lua_, 2) == LUA_TSTRING ? string_at(lua_, 2) : "";
  const auto found = std::ranges::find_if(
      members_, [&](const Member& member) { return member.scope == scope && member.name == name; });
  return found != members_.end() ? &*found : nullptr;
}

Result<int> Bindings::unknown_member(std::uint32_t scope) const {
  const std::string_view name = HELIO_TRY(string_argument(lua_, 2, scopes_[scope].name));
  std::vector<std::string_view> known;
  for (const Member& member : members_) {
    if (member.scope == scope) {
      known.push_back(member.name);
    }
  }
  return fail("{} has no field \"{}\"{}", scopes_[scope].name, name, suggest(name, known));
}

[[gnu::always_inline]] inline bool Bindings::exists(View view) const {
  if (is_handle(view)) [[unlikely]] {
    return true;  // Its own functions judge that.
  }
  return marshal_.usable(view.entity) &&
         (view.scope == 0 || world_.get(view.entity, *components_[view.scope - 1]) != nullptr);
}

Failure Bindings::missing(View view) const {
  return marshal_.usable(view.entity)
             ? fail("the entity no longer has a {}", scopes_[view.scope].name)
             : fail("the entity is destroyed or streamed out; check its `valid` first");
}

Result<Entity> Bindings::receiver(std::uint32_t scope, std::string_view method) const {
  const View view = view_at(lua_, 1);
  if (!lua_islightuserdata(lua_, 1) || view.scope != scope) [[unlikely]] {
    return fail("call {0}:{1} with a colon, as in x:{1}(…)", scopes_[scope].name, method);
  }
  if (vm_.loading()) [[unlikely]] {
    return refuse_while_loading(text("{}:{}", scopes_[scope].name, method));
  }
  if (!exists(view)) [[unlikely]] {
    return missing(view);
  }
  return view.entity;
}

Result<int> Bindings::Call::invoke() {
  const Function& function = bound.function();
  if (function.member) {
    return bound.call(HELIO_TRY(bindings.receiver(scope, function.name)), 2);
  }
  if (bindings.vm_.loading()) {
    return refuse_while_loading(text("{}.{}", function.scope, function.name));
  }
  return bound.call({}, 1);
}

int Bindings::Call::invoke_with_floats(lua_State* lua) {
  Call& call = *static_cast<Call*>(lua_touserdata(lua, lua_upvalueindex(1)));
  const Function& function = call.bound.function();
  const auto count = static_cast<int>(function.parameters.size());
  Vm& vm = Vm::of(lua);
  View view = view_at(lua, 1);
  bool is_ordinary = view.scope == call.scope && lua_islightuserdata(lua, 1) &&
                     lua_gettop(lua) == count && !vm.loading() && call.bindings.exists(view);
  std::array<float, 1 + most_floats> numbers;
  std::array<void*, 1 + most_floats> arguments = {&view.entity};
  for (int index = 1; index < count && is_ordinary; ++index) {
    numbers[index] = static_cast<float>(lua_tonumber(lua, index + 1));
    arguments[index] = &numbers[index];
    is_ordinary = lua_type(lua, index + 1) == LUA_TNUMBER && std::isfinite(numbers[index]);
  }
  return vm.run_native([&]() -> Result<int> {
    if (!is_ordinary) [[unlikely]] {
      return call.invoke();
    }
    if (const Status done = function.invoke(std::span(arguments).first(count), nullptr); !done)
        [[unlikely]] {
      return call.bound.refusal(done.error());
    }
    return 0;
  });
}

Result<int> Bindings::Scope::index_table() {
  const Member* const member = bindings.find(number);
  if (member == nullptr) {
    return bindings.unknown_member(number);
  }
  if (bindings.vm_.loading()) {
    return refuse_while_loading(text("{}.{}", name, member->name));
  }
  if (member->sort == Member::Sort::Property) {
    return member->getter->call({}, 3);
  }
  push_reference(bindings.lua_, member->number);
  return 1;
}

Result<int> Bindings::Scope::assign_table() {
  const Member* const member = bindings.find(number);
  if (member == nullptr) {
    return bindings.unknown_member(number);
  }
  if (member->setter == nullptr) {
    return fail("cannot set {}.{}, which is read-only; {}", name, member->name,
                where_state_belongs);
  }
  if (bindings.vm_.loading()) {
    return refuse_while_loading(text("{}.{}", name, member->name));
  }
  return member->setter->call({}, 3);
}

int Bindings::index_quickly(lua_State* lua) {
  Vm& vm = Vm::of(lua);
  Bindings& self = *vm.bindings;
  const View view = view_at(lua, 1);
  const Member* const member = self.find(view.scope);
  if (member != nullptr && member->sort == Member::Sort::Function) {
    push_reference(lua, member->number);  // Calling it checks the view.
    return 1;
  }
  if (member != nullptr && member->sort == Member::Sort::Component) {
    if (const View part{view.entity, static_cast<std::uint8_t>(member->number)};
        self.exists(part)) {
      push(lua, part);
      return 1;
    }
  }
  return vm.run_native([&] { return self.index_view(view, member); });
}

Result<int> Bindings::index_view(View view, const Member* member) {
  if (member == nullptr) [[unlikely]] {
    return unknown_member(view.scope);
  }
  if (member->sort == Member::Sort::Valid) {
    lua_pushboolean(lua_, scene_.valid(view.entity) ? 1 : 0);
  } else if (!exists(view)) [[unlikely]] {
    return missing(view);
  } else if (member->sort == Member::Sort::Component) {
    lua_pushnil(lua_);
  } else if (member->sort == Member::Sort::Field) {
    const void* const component = world_.get(view.entity, *components_[view.scope - 1]);
    if (!member->field->type->trivial) {
      HELIO_TRY(reserve_stack(lua_));
    }
    marshal_.push_object(*member->field->type, member->field->in(component));
  } else {
    return member->getter->call(view.entity, 3);
  }
  return 1;
}

Result<int> Bindings::assign_view() {
  const View view = view_at(lua_, 1);
  const Member* const member = find(view.scope);
  if (member == nullptr) {
    return unknown_member(view.scope);
  }
  if (vm_.loading()) {
    return refuse_while_loading(text("{}.{}", scopes_[view.scope].name, member->name));
  }
  if (!exists(view)) {
    return missing(view);
  }
  if (member->setter != nullptr) {
    return member->setter->call(view.entity, 3);
  }
  if (member->field == nullptr || member->field->options.read_only) {
    return fail("{}.{} is read-only{}", scopes_[view.scope].name, member->name,
                member->sort == Member::Sort::Component ? "; use :add and :remove" : "");
  }
  if (const Status written = write_field(view, *member->field); !written) {
    return fail("{}.{}: {}", scopes_[view.scope].name, member->name, written.error().message);
  }
  return 0;
}

/// Through a copy, so that a refused value changes nothing and an equal one marks nothing.
Status Bindings::write_field(View view, const Field& field) {
  const Type& component = *components_[view.scope - 1];
  const Type& type = *field.type;
  const void* const current = field.in(world_.get(view.entity, component));
  alignas(std::max_align_t) std::array<std::byte, sizeof(Box)> small;
  if (type.packed && type.size <= small.size()) {
    std::memcpy(small.data(), current, type.size);
    HELIO_TRY(marshal_.read_object(3, type, small.data(), field.options));
    if (std::memcmp(small.data(), current, type.size) != 0) {
      std::memcpy(field.in(world_.edit(view.entity, component)), small.data(), type.size);
    }
    return {};
  }
  Instance& copy = copies_.try_emplace(&type, type).first->second;
  type.assign(copy.data(), current);
  HELIO_TRY(marshal_.read_object(3, type, copy.data(), field.options));
  before_.clear();
  after_.clear();
  write_binary(type, current, before_);
  write_binary(type, copy.data(), after_);
  if (!std::ranges::equal(before_.bytes(), after_.bytes())) {
    type.assign(field.in(world_.edit(view.entity, component)), copy.data());
  }
  return {};
}

Result<int> Bindings::describe_view() {
  const View view = view_at(lua_, 1);
  if (is_handle(view)) {
    push(lua_, scopes_[view.scope].name);
    return 1;
  }
  push(lua_, text("{}({})", scopes_[view.scope].name,
                  marshal_.usable(view.entity) ? scene_.uid_of(view.entity) : "destroyed"));
  return 1;
}

Result<int> Bindings::describe_asset() {
  push(lua_, text("asset({})", scene_.assets().path_of(box_at(lua_, 1)->as<Guid>())));
  return 1;
}

Result<const Type*> Bindings::component_argument(std::string_view method) const {
  const Type* const type =
      HELIO_TRY(registry_.find_component(HELIO_TRY(string_argument(lua_, 2, method))));
  if (type == &type_of<Scripts>()) {
    return fail("a node's scripts are fixed by its scene; spawn a prefab that has the script");
  }
  return type;
}

Result<int> Bindings::add_component() {
  const Entity entity = HELIO_TRY(receiver("add"));
  const Type& type = *HELIO_TRY(component_argument("Entity:add"));
  Instance value(type);
  if (const void* const current = world_.get(entity, type)) {
    type.assign(value.data(), current);
  }
  HELIO_TRY(within(type.name, marshal_.read_object(3, type, value.data())));
  world_.add(entity, type, value.data());
  push(lua_, View{entity, static_cast<std::uint8_t>(scope_named(type.name))});
  return 1;
}

Result<int> Bindings::remove_component() {
  const Entity entity = HELIO_TRY(receiver("remove"));
  const Type& type = *HELIO_TRY(component_argument("Entity:remove"));
  if (&type == &type_of<Transform>()) {
    return fail("every node has a Transform");
  }
  world_.remove(entity, type);
  return 0;
}

}  // namespace helio::lua
