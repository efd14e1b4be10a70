-- What a test file finds as it starts: `test`, the methods of `t`, and the game's API.

---@type References, string[]
local game, api_tables = ...
local contents, host, referents = game.contents, game.host, game.referents
local spell, vector_parts = game.spell, game.vector_parts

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
  return #game.sorted_keys(left) == #game.sorted_keys(right)
end

---@param what? string
---@param pattern string
---@param ... any
local function fail(what, pattern, ...)
  error((what and what .. ": " or "") .. pattern:format(...), 0)
end

---@param value any
---@return any # An asset's path; or else the value.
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
  game.end_run()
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
  local code = referents[widget] and game.code_of(widget) or ""
  local index, generation = code:match('^_view%((%d+), (%d+), "Entity"%)$')
  if not index then
    fail("click", "expected an entity, not %s", spell(widget, true))
  end
  host("click", tonumber(index), tonumber(generation))
end

---@param name string
---@param options? { tolerance?: number, region?: integer[] }
function t:screenshot(name, options)
  options = options or {}
  for key, value in pairs(options) do
    if type(value) ~= ({ tolerance = "number", region = "table" })[key] then
      fail("screenshot", "the options are { tolerance = 0.002, region = { 0, 0, 640, 360 } }")
    end
  end
  local region = options.region or {}
  local left = options.region and (region[1] or -1)
  host("screenshot", name, options.tolerance, left, region[2], region[3], region[4])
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

globals.next = game.next
globals.os.exit = function()
  fail(nil, "a test cannot end the whole program; return from it, or raise an error")
end
globals.asset = game.asset
for _, name in ipairs(api_tables) do
  globals[name] = game.ref(name)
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
