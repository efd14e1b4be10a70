-- Counts the shards on the screen, shows the controls for the first few seconds, and gives notices.

local HINT_SECONDS, BANNER_SECONDS, NOTICE_SECONDS = 7, 8, 2

---@class Hud: Script
---@field shown? integer The count that is on the screen.
---@field notice? integer Its sequence.
local Hud = {}

function Hud:on_create()
  self:sequence { { wait = HINT_SECONDS }, { call = "fade", "hint", 0, 1 } }
  self:sequence {
    { await = "all_found" },
    { call = "show_banner", true },
    { wait = BANNER_SECONDS },
    { call = "show_banner", false },
  }
  self:listen("notice")
end

function Hud:on_late_update()
  if self.shown ~= world.state.found then
    self.shown = world.state.found
    local text = assert(assert(self.entity:find("counter/count")).Text)
    text.values = { found = world.state.found, total = world.state.total }
  end
end

---@param key string In the strings.
function Hud:on_notice(key)
  assert(assert(self.entity:find("notice")).Text).key = key
  self:cancel(self.notice)
  self.notice = self:sequence {
    { call = "fade", "notice", 1, 0.15 },
    { wait = NOTICE_SECONDS },
    { call = "fade", "notice", 0, 0.5 },
  }
end

---@param name string
---@param opacity number
---@param seconds number
function Hud:fade(name, opacity, seconds)
  self:tween(assert(self.entity:find(name)), "Rect.opacity", opacity, seconds)
end

---@param on boolean
function Hud:show_banner(on)
  assert(self.entity:find("finished")).active = on
end

return Hud
