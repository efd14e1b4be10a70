-- Tells hero.animator how the character above it moves, and gives its steps dust and sound.

local FEET = { left_step = "foot.L", right_step = "foot.R" }
local STEPS = assets.folder("assets/sounds/steps")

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
    audio.play(STEPS[math.random(#STEPS)], { pitch = 0.9 + 0.2 * math.random() })
  end
end

return Figure
