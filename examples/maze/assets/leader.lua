-- Walks about, calls up a crowd that follows, and works the gate.

local SPEED = 5
local FOLLOWER = asset("assets/follower.scene")

---@class Leader: Script
---@field gate Entity
---@field open boolean
---@field lines boolean
local Leader = {
  props = { gate = prop.entity() },
}

function Leader:on_start()
  self.open, self.lines = false, true
  for number = 0, 23 do
    local wanted = vec3(-14 + number % 4 * 1.2, 0, 9 - math.floor(number / 4) * 1.2)
    local follower = world.spawn(FOLLOWER, { position = nav.nearest(wanted) })
    assert(follower.NavAgent).target = self.entity
  end
end

function Leader:on_update()
  local character = assert(self.entity.Character)
  local move = input.vector("move")
  character.velocity = vec3(SPEED * move.x, character.velocity.y, -SPEED * move.y)

  if input.pressed("gate") then
    -- The obstacle sinks with its node, and the way opens once it is below the floor.
    self.open = not self.open
    self:tween(self.gate, "Transform.position", vec3(0, self.open and -0.65 or 0.6, 0), 0.4)
  end
  if input.pressed("lines") then
    self.lines = not self.lines
  end
end

function Leader:on_late_update()
  if self.lines then
    draw.navigation()
  end
end

return Leader
