-- Flies until it meets a drone or its time is up. Either way it goes back to the pool.

local SPEED = 16

---@class Bolt: Script
local Bolt = {}

function Bolt:on_take()
  self:after(0.6, "vanish")
end

---@param dt number
function Bolt:on_update(dt)
  local transform = self.entity.Transform
  local from = transform.position
  transform.position = from + transform.forward * SPEED * dt
  local hit = spatial.ray(from, transform.position, { tag = "drone" })
  if hit then
    hit.entity:send("hit", 1)
    self:vanish()
  end
end

function Bolt:vanish()
  self.entity:destroy()
end

return Bolt
