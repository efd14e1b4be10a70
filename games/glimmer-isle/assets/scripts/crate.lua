-- Floats if it is pushed into the sea, and breaks if it is hit.

local SIDE = 0.9 -- Metres.
local DRAUGHT = 0.45 -- The share of it that is under water when it floats.
local DRAG = 4

---@class Crate: Script
local Crate = {}

function Crate:on_update()
  local sunk = math.min(0.5 - self.entity.Transform.world_position.y / SIDE, 1)
  if sunk > 0 then
    local body = assert(self.entity.RigidBody)
    body:add_force((vec3(0, 9.81 / DRAUGHT, 0) - body.velocity * DRAG) * (body.mass * sunk))
  end
end

---@param direction vec3
function Crate:on_hit(direction)
  world.emit("crate_broken", self.entity.Transform.world_position, direction)
  self.entity:destroy()
end

return Crate
