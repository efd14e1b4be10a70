-- One player's piece, and the label over it.

---@class Pawn: Script
---@field player integer
---@field label Entity
---@field start vec3
---@field has_pad? boolean
local Pawn = {
  props = { player = 1, label = prop.entity() },
}

function Pawn:on_create()
  self.start = self.entity.Transform.position
end

---@param dt number
function Pawn:on_update(dt)
  local transform = self.entity.Transform
  local move = input.vector("move", self.player) * 5 * dt
  transform:translate(move.x, 0, -move.y)

  if input.pressed("place", self.player) then
    local ray = input.ray("aim")
    local hit = physics.raycast(ray.origin, ray.origin + ray.direction * 100)
    if hit then
      transform:teleport(hit.point:with { y = self.start.y })
    end
  end
  if input.pressed("restart", 1) or input.pressed("restart", 2) then
    transform:teleport(self.start)
    input.rumble { player = self.player }
  end

  if self.has_pad ~= input.connected(self.player) then
    self.has_pad = input.connected(self.player)
    assert(self.label.Text).values = {
      number = self.player,
      device = self.has_pad and "gamepad" or "keys",
    }
  end
end

return Pawn
