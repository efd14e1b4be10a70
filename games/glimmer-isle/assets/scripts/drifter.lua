-- A floating stone that goes to and fro, and rests at each end.

local REST = 0.6 -- Seconds.

---@class Drifter: Script
---@field by vec3 From one end to the other.
---@field seconds number For one way.
local Drifter = {
  props = { by = vec3(), seconds = prop.number(2, { min = 0.1 }) },
}

function Drifter:on_create()
  self:leave(true)
end

---@param outward boolean
function Drifter:leave(outward)
  local goal = outward and self.by or vec3()
  self:tween(self.entity, "Transform.position", goal, self.seconds, { ease = "in_out" })
  self:after(self.seconds + REST, "leave", not outward)
end

return Drifter
