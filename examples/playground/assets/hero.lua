-- Walks, jumps, and blows away the bodies that it can see.

local SPEED = 5
local REACH = 4

---@class Hero: Script
---@field outlines boolean
local Hero = {}

function Hero:on_create()
  self.outlines = false
end

function Hero:on_update()
  local character = assert(self.entity.Character)
  local move = input.vector("move")
  local rise = character.grounded and input.pressed("jump") and 8 or character.velocity.y
  character.velocity = vec3(SPEED * move.x, rise, -SPEED * move.y)

  if input.pressed("blast") then
    self:blast()
  end
  if input.pressed("outlines") then
    self.outlines = not self.outlines
  end
end

function Hero:blast()
  local center = self.entity.Transform.world_position + vec3(0, 0.3, 0)
  for _, node in ipairs(physics.overlap({ radius = REACH }, center, { ignore = self.entity })) do
    local body = node.RigidBody
    local hit = body
      and physics.raycast(
        center,
        node.Transform.world_position,
        { ignore = self.entity, mask = { "!glass" } }
      )
    if body and hit and hit.body == node then
      body:impulse((vec3(0, 1, 0) - hit.normal) * (6 * body.mass), hit.point)
    end
  end
end

function Hero:on_late_update()
  if self.outlines then
    draw.colliders()
  end
end

return Hero
