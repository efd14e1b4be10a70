-- Stops the game's time, and dims the picture while it stands.

---@class Pause: Script
local Pause = { always = true }

---@param dt number
function Pause:on_update(dt)
  if input.pressed("pause") then
    time.paused = not time.paused
  end
  local camera = assert(self.entity.Camera)
  camera.exposure = math.lerp(camera.exposure, time.paused and 0.35 or 1, 10 * dt)
end

return Pause
