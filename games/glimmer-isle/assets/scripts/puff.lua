-- Dust from under the hero's feet. It comes from the figure's pool, swells, fades, and goes back.

local LIFE = 0.5 -- Seconds.

---@class Puff: Script
---@field age number
local Puff = {}

function Puff:on_create()
  self.age = 0
end

---@param dt number
function Puff:on_update(dt)
  self.age = self.age + dt
  local left = 1 - self.age / LIFE
  if left <= 0 then
    self.entity:destroy()
    return
  end
  local transform = self.entity.Transform
  local shape = assert(self.entity.Shape)
  transform:translate(0, 0.5 * left * dt, 0)
  transform.scale = vec3(1, 1, 1) * (2.2 - 1.6 * left * left)
  shape.color = shape.color:with { a = 0.6 * left }
end

return Puff
