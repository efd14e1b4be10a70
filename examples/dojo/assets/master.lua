-- Plays the model's own clips by name, with no state machine.

---@class Master: Script
local Master = {}

function Master:on_create()
  self:listen("rung")
end

function Master:on_rung()
  assert(self.entity.Animator):play("Chop", { wrap = "clamp" })
end

function Master:on_animation_end()
  assert(self.entity.Animator):play("Idle", { fade = 0.4 })
end

return Master
