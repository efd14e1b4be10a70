-- Throws boards from its pool, and sawdust, wherever a crate is broken.

local BOARDS = 10

---@class Wreckage: Script
---@field crack Asset
local Wreckage = {
  props = { crack = asset("assets/sounds/crack.wav") },
}

function Wreckage:on_create()
  self:listen("crate_broken")
end

---@param centre vec3
---@param direction vec3 Of the blow.
function Wreckage:on_crate_broken(centre, direction)
  audio.play(self.crack, { position = centre, pitch = 0.9 + 0.2 * math.random() })
  self.entity.Transform:teleport(centre)
  assert(self.entity.Particles):emit(24)
  for number = 1, BOARDS do
    local rotation = quat.yaw_pitch_roll(2.4 * number, math.random(), 0)
    local outward = rotation * vec3(0, 0, -1)
    local position = centre + outward * 0.3 + vec3(0, 0.6 * number / BOARDS - 0.35, 0)
    local board = assert(self.entity.Pool):take { position = position, rotation = rotation }
    local body = assert(board.RigidBody)
    body.velocity = outward * 2.2 + direction * 1.5 + vec3(0, 2 + 2 * math.random(), 0)
    body.angular_velocity = vec3(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * 20
  end
end

return Wreckage
