-- Tells hero.animator how the character above it moves, and raises dust where its feet fall.

local FEET = { left_step = "foot.L", right_step = "foot.R" }

---@class Figure: Script
local Figure = {}

function Figure:on_update()
  local character = assert(assert(self.entity.parent).Character)
  local animator = assert(self.entity.Animator)
  animator:set("speed", character.velocity:with { y = 0 }:length())
  animator:set("rise", character.velocity.y)
  animator:set("grounded", character.grounded)
end

---@param name string
function Figure:on_animation_event(name)
  if FEET[name] then
    local foot = assert(self.entity.Animator):joint(FEET[name])
    assert(self.entity.Pool):take { position = foot.position }
  end
end

return Figure
