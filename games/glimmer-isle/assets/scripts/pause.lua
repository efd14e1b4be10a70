-- Stops the game's time, and dims the picture and the music while it stands.

---@class Pause: Script
local Pause = { always = true }

---@param dt number
function Pause:on_update(dt)
  if input.pressed("pause") then
    time.paused = not time.paused
    audio.bus("effects").paused = time.paused
    audio.bus("weather").paused = time.paused
    audio.bus("music").low_pass = time.paused and 500 or 0
  end
  local camera = assert(self.entity.Camera)
  camera.exposure = math.lerp(camera.exposure, time.paused and 0.35 or 1, 10 * dt)
end

return Pause
