-- Counts the shards on the screen, and shows what passes: the controls, the name of a place, a cue,
-- a notice, and what the keeper says.

local SECONDS = { hint = 12, place = 4.5, cue = 3, notice = 2, speech = 4.6 }
local FADE_IN, FADE_OUT = 0.2, 0.5

---@class Hud: Script
---@field shown? integer The count that is on the screen.
---@field showing table<string, integer> The sequence of each part that is in view.
local Hud = {}

function Hud:on_create()
  self.showing = {}
  for _, event in ipairs { "started", "notice", "prompt", "place_entered", "speech", "remark" } do
    self:listen(event)
  end
end

function Hud:on_late_update()
  if self.shown ~= world.state.found then
    self.shown = world.state.found
    self:text("counter/count").values = { found = world.state.found, total = world.state.total }
  end
end

---@param path string
---@return Text
function Hud:text(path)
  return assert(assert(self.entity:find(path)).Text)
end

function Hud:on_started()
  self:show("hint")
end

---@param key string In the strings, as are those below.
function Hud:on_notice(key)
  self:show("notice", "notice", { key })
end

---@param key string
function Hud:on_prompt(key)
  self:show("cue", "cue", { key })
end

---@param place string
---@param hint? string
function Hud:on_place_entered(place, hint)
  assert(self.entity:find("place/advice")).active = hint ~= nil
  self:text("place/advice").key = hint or "hint.beach"
  self:show("place", "place/name", { "place." .. place })
end

---@param lines string[]
function Hud:on_speech(lines)
  self:show("speech", "speech/line", lines)
end

---A line that does not break into a speech.
---@param line string
function Hud:on_remark(line)
  if not self.showing.speech then
    self:on_speech { line }
  end
end

---Fades a part in, gives one of its texts each key in turn, and fades it out.
---@param part string
---@param path? string
---@param keys? string[]
function Hud:show(part, path, keys)
  local steps = { { call = "fade", part, 1, FADE_IN } } ---@type table[]
  for _, key in ipairs(keys or { "" }) do
    if path then
      table.insert(steps, { call = "write", path, key })
    end
    table.insert(steps, { wait = SECONDS[part] })
  end
  table.insert(steps, { call = "hide", part })
  self:cancel(self.showing[part])
  self.showing[part] = self:sequence(steps)
end

---@param path string
---@param key string
function Hud:write(path, key)
  self:text(path).key = key
  if path == "speech/line" then
    audio.play(asset("assets/sounds/mumble.wav"), { pitch = 0.9 + 0.2 * math.random() })
  end
end

---@param part string
function Hud:hide(part)
  self.showing[part] = nil
  self:fade(part, 0, FADE_OUT)
end

---@param part string
---@param opacity number
---@param seconds number
function Hud:fade(part, opacity, seconds)
  self:tween(assert(self.entity:find(part)), "Rect.opacity", opacity, seconds)
end

return Hud
