-- A fat slime that stays where it is, and throws whoever touches it.

local HEIGHT = 4.6 -- Metres.

---@class Bouncer: Script
---@field jelly Entity
---@field boing Asset
local Bouncer = {
  props = { jelly = prop.entity(), boing = asset("assets/sounds/boing.wav") },
}

---@param other Entity
function Bouncer:on_trigger_enter(other)
  if other:has_tag("player") then
    other:send("bounce", HEIGHT)
    assert(self.jelly.Animator):play("splat", { fade = 0.03, time = 0 })
    audio.play(self.boing, { at = self.entity, pitch = 0.8 })
  end
end

return Bouncer
