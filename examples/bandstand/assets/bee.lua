-- Flies past the camera. Its `AudioSource` does the rest: distance, direction and Doppler shift.

---@class Bee: Script
local Bee = {}

function Bee:on_update()
  local angle = 1.5 * time.now
  self.entity.Transform.position = vec3(3 * math.sin(angle), 1.5, 5 - 3 * math.cos(angle))
  self.entity.Transform.rotation = quat.yaw_pitch_roll(-angle - math.pi / 2, 0, 0)
end

return Bee
