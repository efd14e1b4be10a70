-- How a test reaches its game.
--
-- A test has a Lua state of its own, outside the simulation. What lives in the game, such as
-- `world`, an entity or a script's `self`, is here a reference: the code that gives it over there.
-- Indexing one only looks. A call or an assignment goes through the journal, so it is replayed.

---@type fun(action: string, ...: any): any, string?
local raw_host, vectors = ...
local raw_next = next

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
---@return any[] parts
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

---@param list table
---@param key any
---@return any key
---@return any value
local function next_here_or_there(list, key)
  if not referents[list] then
    return raw_next(list, key)
  end
  local following = in_game("peek", ("(next(%s, %s))"):format(code_of(list), spell(key)))
  if following == nil then
    return nil, nil
  end
  return following, list[following]
end

---@class References
local references = {
  asset = asset,
  code_of = code_of,
  contents = contents,
  host = host,
  next = next_here_or_there,
  ref = ref,
  referents = referents,
  sorted_keys = sorted_keys,
  spell = spell,
  vector_parts = vector_parts,
}

function references.end_run()
  this_run = this_run + 1
end

return references
