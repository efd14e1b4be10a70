-- Counts the shards on the screen, and shows the controls for the first few seconds.

local HINT_SECONDS, BANNER_SECONDS = 8, 8

---@class Hud: Script
---@field shown? integer The count that is on the screen.
---@field hint Entity
---@field hint_left number Seconds.
local Hud = {}

function Hud:on_create()
  self.hint = assert(self.entity:find("hint"))
  self.hint_left = HINT_SECONDS
  self:listen("all_found")
end

---@param dt number
function Hud:on_late_update(dt)
  if self.shown ~= world.state.found then
    self.shown = world.state.found
    local text = assert(assert(self.entity:find("counter/count")).Text)
    text.values = { found = world.state.found, total = world.state.total }
  end
  if self.hint_left > 0 then
    self.hint_left = self.hint_left - dt
    assert(self.hint.Rect).opacity = math.clamp(self.hint_left, 0, 1)
  end
end

function Hud:on_all_found()
  self:show_banner(true)
  self:after(BANNER_SECONDS, "show_banner", false)
end

---@param on boolean
function Hud:show_banner(on)
  assert(self.entity:find("finished")).active = on
end

return Hud
