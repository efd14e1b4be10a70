-- A keyboard and a mouse. It keeps what was done with them as device events, which
-- `helio run --input` plays to the same end.

local BUTTONS = { jump = "key/space", attack = "key/f" }

---@class Keyboard
---@field t Test
---@field tick integer The next one.
---@field down table<string, boolean>
---@field events string[] As JSON.
local Keyboard = {}
Keyboard.__index = Keyboard

---@param t Test Whose run has not begun.
---@return Keyboard
function Keyboard.new(t)
  return setmetatable({ t = t, tick = 0, down = {}, events = {} }, Keyboard)
end

---@param control string
---@param value string|integer
function Keyboard:note(control, value)
  local event = '{"tick":%d,"control":"%s","value":%s}'
  table.insert(self.events, event:format(self.tick, control, value))
end

---@param key string
---@param down boolean
---@return boolean changed
function Keyboard:set(key, down)
  if (self.down[key] or false) == down then
    return false
  end
  self.down[key] = down
  self:note(key, down and 1 or 0)
  return true
end

---@param ticks integer
function Keyboard:step(ticks)
  self.t:step(ticks)
  self.tick = self.tick + ticks
end

---@param key string
function Keyboard:tap(key)
  self.t:tap(key)
  for value = 1, 0, -1 do
    self:note(key, value)
    self.tick = self.tick + 1
  end
end

---@param action "jump"|"attack"
---@param down boolean
function Keyboard:button(action, down)
  if self:set(BUTTONS[action], down) then
    self.t:hold(action, down and 1 or 0)
  end
end

---@param right integer -1, 0 or 1, as is the other.
---@param forward integer
function Keyboard:move(right, forward)
  local changed = false
  for _, key in ipairs {
    { "key/w", forward > 0 },
    { "key/s", forward < 0 },
    { "key/a", right < 0 },
    { "key/d", right > 0 },
  } do
    changed = self:set(key[1], key[2]) or changed
  end
  if changed then
    self.t:hold("move", vec2(right, forward):normalized())
  end
end

---@param pixels integer To the right.
function Keyboard:turn(pixels)
  self.t:move("look", vec2(pixels, 0))
  self:note("mouse/delta", ("[%d,0]"):format(pixels))
end

---@param path string
function Keyboard:write(path)
  self:note("key/w", 0) -- It marks the last tick.
  local file = assert(io.open(path, "w"))
  file:write("[\n", table.concat(self.events, ",\n"), "\n]\n")
  assert(file:close())
end

return Keyboard
