-- What a test file finds as it starts: `test`, the methods of `t`, and the game's API.
--
-- A test has a Lua state of its own, outside the simulation. What lives in the game, such as
-- `world`, an entity or a script's `self`, is here a reference: the code that gives it over there.
-- Indexing one only looks. A call or an assignment goes through the journal, so it is replayed.

---@type fun(action: string, ...: any): any, string?
local raw_host, api_tables, vectors = ...

---@param action string
---@param ... any
---@return any
local function host(action, ...)
  local result, message = raw_host(action, ...)
  if message then
    error(message, 0)
  end
  return result
end

---@class Referent
---@field code string What gives it in a line that is journaled.
---@field held? string What gives a table wherever it is by now. A replay would not have that.
---@field name string
---@field run? integer The `t:load` that it is of, unless it is the same in all.

local Reference = {}
local referents = {} ---@type table<table, Referent>
local known = {} ---@type table<string, table>
local this_run = 1

---There is one for each value, so that they compare as the game's do.
---@param code string
---@param name? string
---@param held? string
---@return table
local function ref(code, name, held)
  local run = (held or code:find("^_")) and this_run or nil
  local key = ("%s %s"):format(run, held or code)
  known[key] = known[key] or setmetatable({}, Reference)
  referents[known[key]] = { code = code, held = held, name = name or code, run = run }
  return known[key]
end

---@param reference table
---@param for_journal? boolean
---@return string
local function code_of(reference, for_journal)
  local referent = referents[reference]
  if (referent.run or this_run) ~= this_run then
    error(referent.name .. " is of the run before the last t:load", 0)
  elseif referent.held and for_journal then
    local is_there = "select(2, pcall(function() return rawequal(%s, %s) end))"
    if host("peek", is_there:format(referent.code, referent.held)) ~= "true" then
      error(("the table is no longer at %s, so a test cannot change it"):format(referent.name), 0)
    end
  end
  return not for_journal and referent.held or referent.code
end

local PARTS = { vec2 = "xy", vec3 = "xyz", quat = "xyzw", color = "rgba" }

---@param value any
---@return string? kind
---@return number[] parts
local function vector_parts(value)
  local kind = type(value) == "userdata" and tostring(value):match("^%w+") or nil
  local parts = {}
  for name in (PARTS[kind] or ""):gmatch(".") do
    parts[#parts + 1] = value[name]
  end
  return PARTS[kind] and kind, parts
end

---@param t table
---@return any[]
local function sorted_keys(t)
  local keys = {}
  for key in pairs(t) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(left, right)
    if type(left) == "number" and type(right) == "number" then
      return left < right
    end
    return type(left) .. tostring(left) < type(right) .. tostring(right)
  end)
  return keys
end

---@param value any
---@param for_people? boolean Otherwise it is code that gives the value in the game.
---@param depth? integer
---@return string
local function spell(value, for_people, depth)
  depth = (depth or 0) + 1
  local kind, items = vector_parts(value)
  if referents[value] then
    return for_people and referents[value].name or code_of(value, true)
  elseif kind and not for_people then
    for index, part in ipairs(items) do
      items[index] = spell(part)
    end
    return ("%s(%s)"):format(kind, table.concat(items, ", "))
  elseif type(value) == "table" and depth <= (for_people and 4 or 64) then
    for index, key in ipairs(sorted_keys(value)) do
      local label = key == index and "" or ("[%s] = "):format(spell(key, for_people, depth))
      items[index] = label .. spell(value[key], for_people, depth)
    end
    return #items == 0 and "{}" or ("{ %s }"):format(table.concat(items, ", "))
  elseif type(value) == "string" then
    local unsafe = utf8.len(value) and '[%c"\\]' or '[%c"\\\128-\255]'
    return '"'
      .. value:gsub(unsafe, function(byte)
        return ("\\%03d"):format(byte:byte())
      end)
      .. '"'
  elseif for_people then
    return type(value) == "table" and "{ … }" or tostring(value)
  elseif type(value) == "number" or type(value) == "boolean" or value == nil then
    return ("%q"):format(value)
  end
  error(("a %s cannot go into the game, where state is data"):format(type(value)), 0)
end

---@param path string
---@return table
local function asset(path)
  return ref(("asset(%s)"):format(spell(path)))
end

local literals = setmetatable({ ref = ref, asset = asset, math = math }, { __index = vectors })

---@param how "peek"|"evaluate"
---@param code string
---@return any ...
local function in_game(how, code)
  return assert(load("return " .. host(how, code), "=result", "t", literals))()
end

-- A table that is the same each time is the game's own, and so stays there. Others are copies.
local LOOK = [=[local a, b = %s, %s
if type(a) == "function" then return true end
if type(a) ~= "table" or not rawequal(a, b) then return false, a end
_held[a] = _held[a] or #_held + 1
_held[_held[a]] = a
return true, _held[a]]=]

function Reference:__index(key)
  local step = ("[%s]"):format(spell(key))
  local code = code_of(self) .. step
  local stays, value = in_game("peek", LOOK:format(code, code))
  if not stays then
    return value
  end
  local name = referents[self].name .. (type(key) == "string" and "." .. key or step)
  return ref(referents[self].code .. step, name, value and ("_held[%d]"):format(value))
end

function Reference:__newindex(key, value)
  in_game("evaluate", ("%s[%s] = %s"):format(spell(self), spell(key), spell(value)))
end

function Reference:__call(...)
  local arguments = table.pack(...)
  for index = 1, arguments.n do
    arguments[index] = spell(arguments[index])
  end
  return in_game("evaluate", ("%s(%s)"):format(spell(self), table.concat(arguments, ", ")))
end

function Reference:__len()
  return in_game("peek", "#" .. code_of(self))
end

function Reference:__pairs()
  local list = "local keys = {} for key in pairs(%s) do keys[#keys + 1] = key end return keys"
  local keys, index = in_game("peek", list:format(code_of(self))), 0
  return function()
    index = index + 1
    return keys[index], keys[index] ~= nil and self[keys[index]]
  end
end

function Reference:__tostring()
  return referents[self].name
end

---@param value any
---@return any # A copy, if it is a table in the game.
local function contents(value)
  if referents[value] and in_game("peek", ("type(%s)"):format(code_of(value))) == "table" then
    return in_game("peek", code_of(value))
  end
  return value
end

---@param left any
---@param right any
---@return boolean
local function same(left, right)
  if type(left) ~= "table" or type(right) ~= "table" or referents[left] or referents[right] then
    return left == right
  end
  for key, value in pairs(left) do
    if not same(contents(value), contents(right[key])) then
      return false
    end
  end
  return #sorted_keys(left) == #sorted_keys(right)
end

---@param what? string
---@param pattern string
---@param ... any
local function fail(what, pattern, ...)
  error((what and what .. ": " or "") .. pattern:format(...), 0)
end

---@param value? string|table
---@return string?
local function path_of(value)
  local literal = referents[value] and referents[value].code:match("^asset(%(.*%))$")
  return literal and assert(load("return " .. literal))() or value
end

local t = {}

---@param actual any
---@param expected any
---@param what? string
function t:equal(actual, expected, what)
  actual, expected = contents(actual), contents(expected)
  if not same(actual, expected) then
    fail(what, "expected %s, not %s", spell(expected, true), spell(actual, true))
  end
end

---@param actual any
---@param expected any
---@param tolerance? number
---@param what? string
function t:near(actual, expected, tolerance, what)
  tolerance = tolerance or 0.001
  local kind, ours = vector_parts(actual)
  local other_kind, theirs = vector_parts(expected)
  if type(actual) == "number" and type(expected) == "number" then
    kind, other_kind, ours, theirs = "number", "number", { actual }, { expected }
  end
  local apart, opposed = 0, 0
  for index = 1, kind == other_kind and #ours or 0 do
    apart = apart + (ours[index] - theirs[index]) ^ 2
    opposed = opposed + (ours[index] + theirs[index]) ^ 2 -- A quat and its negative turn alike.
  end
  local distance = math.sqrt(kind == "quat" and math.min(apart, opposed) or apart)
  local is_near = kind and kind == other_kind and distance <= tolerance
  if not is_near then
    fail(
      what,
      "expected %s within %s, not %s",
      spell(expected, true),
      tolerance,
      spell(actual, true)
    )
  end
end

---@param scene? string|table
---@param options? { seed?: integer }
function t:load(scene, options)
  this_run = this_run + 1
  host("load", path_of(scene) or "", options and options.seed or 0)
end

---@param ticks? integer
function t:step(ticks)
  host("step", ticks or 1)
end

---@param condition fun(): any
---@param max_ticks? integer
---@return any
function t:wait(condition, max_ticks)
  max_ticks = max_ticks or 600
  for waited = 0, max_ticks do
    local result = condition()
    if result then
      return result
    elseif waited < max_ticks then
      host("step", 1)
    end
  end
  fail(nil, "the condition did not hold within %d ticks", max_ticks)
end

---@param value any
---@return any x
---@return any y
local function plane(value)
  if type(value) == "number" then
    return value, 0
  end
  return value.x or value[1], value.y or value[2]
end

---@param action string
---@param player? integer
function t:press(action, player)
  host("press", action, player or 1, 1, 0)
end

---@param action string
---@param value? any
---@param player? integer
function t:hold(action, value, player)
  host("hold", action, player or 1, plane(value or 1))
end

---@param action string
---@param player? integer
function t:release(action, player)
  host("hold", action, player or 1, 0, 0)
end

---@param action string
---@param pixels any
---@param player? integer
function t:move(action, pixels, player)
  host("move", action, player or 1, plane(pixels))
end

---@param control string
function t:tap(control)
  host("tap", control)
end

---@param widget table
function t:click(widget)
  local code = referents[widget] and code_of(widget) or ""
  local index, generation = code:match('^_view%((%d+), (%d+), "Entity"%)$')
  if not index then
    fail("click", "expected an entity, not %s", spell(widget, true))
  end
  host("click", tonumber(index), tonumber(generation))
end

---@param name string
---@param options? { tolerance?: number }
function t:screenshot(name, options)
  host("screenshot", name, options and options.tolerance or 0.002)
end

---@param sound string|table
---@return true
function t:heard(sound)
  host("heard", path_of(sound))
  return true
end

---@param ticks integer
---@return number
function t:loudness(ticks)
  return host("loudness", ticks)
end

for name, method in pairs(t) do
  t[name] = function(self, ...)
    if self ~= t then
      fail(nil, "call t:%s with a colon", name)
    end
    return method(self, ...)
  end
end

---@param path string
---@return function
local function load_file(path)
  local source = host("read", path):gsub("^\239\187\191", ""):gsub("^#![^\r\n]*", "")
  local chunk, message = load(source, "@" .. path, "t")
  return chunk or error(message, 0)
end

local names, bodies = {}, {}
local globals = _G --[[@as table<string, any>]]

---@param name string
---@param body function
function globals.test(name, body)
  if type(name) ~= "string" or type(body) ~= "function" then
    fail(nil, 'write test("what it shows", function(t) … end)')
  elseif bodies[name] then
    fail(nil, "the file has two tests named %q", name)
  end
  names[#names + 1], bodies[name] = name, body
end

function globals.print(...)
  local words = table.pack(...)
  for index = 1, words.n do
    words[index] = tostring(words[index])
  end
  host("print", table.concat(words, "\t"))
end

local own_next = next
function globals.next(list, key)
  if not referents[list] then
    return own_next(list, key)
  end
  local following = in_game("peek", ("(next(%s, %s))"):format(code_of(list), spell(key)))
  if following == nil then
    return nil
  end
  return following, list[following]
end

globals.os.exit = function()
  fail(nil, "a test cannot end the whole program; return from it, or raise an error")
end
globals.asset = asset
for _, name in ipairs(api_tables) do
  globals[name] = ref(name)
end
globals.math.clamp = function(x, min, max)
  return math.max(min, math.min(x, max))
end
globals.math.lerp = function(from, to, fraction)
  return from + (to - from) * fraction
end
math.randomseed(0)

-- From the project's folder, as in the game.
package.searchers[2] = function(name)
  local path = name:gsub("%.lua$", "")
  return load_file((path:find("/") and path or path:gsub("%.", "/")) .. ".lua")
end

---With no name, it gives those of the file's tests.
---@param path string
---@param name? string
---@return string ...
return function(path, name)
  load_file(path)()
  if name then
    bodies[name](t)
  end
  return table.unpack(names)
end
