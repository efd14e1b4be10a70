-- Drifts to the middle by a tween, and flashes by another when it is hit.

---@class Drone: Script
---@field seconds number How long it takes to arrive.
---@field health integer
local Drone = { props = { seconds = 6, health = 2 } }

function Drone:on_start()
  local goal = vec3(0, 0.8, 0)
  self:tween(self.entity, "Transform.position", goal, self.seconds, { done = "leave" })
end

---@param damage integer
function Drone:on_hit(damage)
  self.health = self.health - damage
  if self.health <= 0 then
    world.emit("scored", 10)
    self:leave()
  else
    assert(self.entity.Shape).emissive = color(4, 3, 2)
    self:tween(self.entity, "Shape.emissive", color(0, 0, 0), 0.4, { ease = "out" })
  end
end

function Drone:leave()
  self.entity:destroy()
  if #world.tagged("drone") == 0 then
    world.emit("cleared")
  end
end

return Drone
