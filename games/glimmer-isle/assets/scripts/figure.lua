-- Tells hero.animator how the character above it moves, and gives its steps dust and sound. In
-- the air, a spot on the ground shows where it would come down.

local layers = require("assets.scripts.layers")

local FEET = { left_step = "foot.L", right_step = "foot.R" }
local STEPS = assets.folder("assets/sounds/steps")

---@class Figure: Script
---@field spot Entity
local Figure = {
  props = { spot = prop.entity() },
}

function Figure:on_update()
  local character = assert(assert(self.entity.parent).Character)
  local animator = assert(self.entity.Animator)
  animator:set("speed", character.velocity:with { y = 0 }:length())
  animator:set("rise", character.velocity.y)
  animator:set("grounded", character.grounded)
end

function Figure:on_late_update()
  local hero = assert(self.entity.parent)
  local below
  if not assert(hero.Character).grounded then
    local feet = hero.Transform.position
    below = physics.raycast(feet, feet - vec3(0, 12, 0), { ignore = hero, mask = layers.SCENERY })
  end
  if self.spot.active ~= (below ~= nil) then
    self.spot.active = below ~= nil
  end
  if below then
    self.spot.Transform.world_position = below.point + vec3(0, 0.04, 0)
  end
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
