-- Turns the slider's motor round at each of its limits.

---@class Lift: Script
local Lift = {}

function Lift:on_update()
  local joint = assert(self.entity.Joint)
  if joint.position > joint.max - 0.01 then
    joint.motor_speed = -1
  elseif joint.position < joint.min + 0.01 then
    joint.motor_speed = 1
  end
end

return Lift
