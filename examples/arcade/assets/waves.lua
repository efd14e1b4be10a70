-- Sends the drones in waves, as a sequence.

local DRONE = asset("assets/drone.scene")

---@class Waves: Script
local Waves = {}

function Waves:on_start()
  self:next_wave()
end

function Waves:next_wave()
  self:sequence({
    { wait = 0.5 },
    { call = "launch", 6 },
    { await = "cleared" },
    { call = "next_wave" },
  })
end

---@param count integer
function Waves:launch(count)
  world.emit("wave")
  for _ = 1, count do
    local side = quat.yaw_pitch_roll(math.random() * 2 * math.pi, 0, 0)
    world.spawn(DRONE, {
      position = side * vec3(0, 0.8, 9),
      props = { seconds = 4 + 4 * math.random() },
    })
  end
end

return Waves
