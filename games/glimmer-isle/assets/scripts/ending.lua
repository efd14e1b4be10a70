-- Raises the stair once every shard is found. When the hero strikes the lamp, the shards fly into
-- it, night falls, and the boats come home.

local NIGHT = {
  sky = { zenith = color("#14245c"), horizon = color("#c9728a"), ambient = 1.0, clouds = 0.3 },
  sun = { color = color("#ff9a7a"), intensity = 1.3 },
}
-- Where the shot ends: below the lamp, so that the beams stand against the sky.
local SHOT = { yaw = -0.1, pitch = -0.1, distance = 42, offset = vec3(-9, -9, 0) }
local KINDLING, SHINING, SWING = 2.4, 7.5, 4 -- Seconds.

---@class Ending: Script
---@field hero Entity
---@field sky Entity
---@field sun Entity
---@field stair Entity
---@field beacon Entity
---@field fleet Entity
---@field camera Entity Takes the place of the hero's, until the last page is closed.
---@field kindle Asset
---@field fanfare Asset
local Ending = {
  props = {
    hero = prop.entity(),
    sky = prop.entity(),
    sun = prop.entity(),
    stair = prop.entity(),
    beacon = prop.entity(),
    fleet = prop.entity(),
    camera = prop.entity(),
    kindle = asset("assets/sounds/kindle.wav"),
    fanfare = asset("assets/sounds/fanfare.wav"),
  },
}

function Ending:on_start()
  self.stair.active = world.state.found == world.state.total
  if world.state.finished then -- The hero has been in the cave since.
    self:shine(0.01)
  end
  self:listen("all_found")
  self:listen("lamp_struck")
  self:listen("last_page_closed")
end

function Ending:on_all_found()
  self.stair.active = true
end

function Ending:on_lamp_struck()
  local state = world.state
  if state.finished or state.found < state.total then
    return
  end
  state.finished = true
  state.seconds = math.floor(time.now - state.started_at)
  self.hero:send("hold", KINDLING + SHINING)
  self:start_shot()
  audio.play(self.kindle, { bus = "jingles" })
  world.emit("kindling", self.beacon, KINDLING)
  self:sequence {
    { wait = KINDLING },
    { call = "light" },
    { wait = SHINING },
    { call = "show_last_page" },
  }
end

---It starts behind the hero, whichever side of the lamp that is, and has swung round before it is
---far enough out to meet the sky steps.
function Ending:start_shot()
  local outward = self.hero.Transform.position - self.beacon.Transform.world_position
  self.camera:add("CameraRig", { yaw = math.atan(outward.x, outward.z) })
  self.camera.active = true
  for field, value in pairs(SHOT) do
    local seconds = field == "yaw" and SWING or KINDLING + SHINING
    self:tween(self.camera, "CameraRig." .. field, value, seconds, { ease = "in_out" })
  end
end

function Ending:on_last_page_closed()
  self.camera.active = false
  world.emit("progress_made")
end

function Ending:light()
  print("The lighthouse shines again.")
  audio.play(self.fanfare, { bus = "jingles" })
  world.emit("speech", { "keeper.thanks" })
  self:shine(4)
end

---@param seconds number That night takes to fall.
function Ending:shine(seconds)
  self.beacon:send("lit")
  self.fleet.active = true
  for field, value in pairs(NIGHT.sky) do
    self:tween(self.sky, "Sky." .. field, value, seconds)
  end
  for field, value in pairs(NIGHT.sun) do
    self:tween(self.sun, "Light." .. field, value, seconds)
  end
end

function Ending:show_last_page()
  world.emit("ended", world.state.seconds)
end

return Ending
