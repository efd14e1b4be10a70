-- Steers the hero with the stick and the jump button, as a player would.

local TICKS_A_STEP = 3

---@class Pilot
---@field t Test
---@field hero Entity
---@field camera Entity
local Pilot = {}
Pilot.__index = Pilot

---Starts from the title screen.
---@param t Test
---@return Pilot
function Pilot.play(t)
  t:step()
  t:click(assert(world.find("play")))
  local self = setmetatable({ t = t }, Pilot)
  self:look_round()
  return self
end

---Call it after a save is loaded, whose nodes are new ones.
function Pilot:look_round()
  self.hero = assert(world.find("hero"))
  self.camera = assert(world.find("camera"))
end

---@param x number
---@param z number
---@return vec3 way
function Pilot:way_to(x, z)
  return (vec3(x, 0, z) - self.hero.Transform.position):with { y = 0 }
end

---@param way vec3 Its length is how far the stick is pushed.
function Pilot:head(way)
  local on_screen = quat.yaw_pitch_roll(-assert(self.camera.CameraRig).yaw, 0, 0) * way
  self.t:hold("move", vec2(on_screen.x, -on_screen.z))
end

---@param points number[][] Each as `{ x, z }`.
---@param leaping? boolean Whether to jump for each.
function Pilot:follow(points, leaping)
  local character = assert(self.hero.Character)
  for _, point in ipairs(points) do
    for steps = 1, math.huge do
      local way, grounded = self:way_to(point[1], point[2]), character.grounded
      local distance = way:length()
      if distance < 0.5 and grounded then
        break
      end
      assert(steps < 300, ("stuck on the way to %s, %s"):format(point[1], point[2]))
      self:head(way:normalized() * math.min(distance / 1.2, 1))
      if leaping and grounded and 1.3 < distance and distance < 3.1 then
        self.t:press("jump")
      end
      self.t:step(TICKS_A_STEP)
    end
  end
  self.t:release("move")
end

function Pilot:go_through_doorway()
  local before = world.scene
  local door = assert(world.find("doorway")).Transform.position
  self.t:wait(function()
    self:head(self:way_to(door.x, door.z):normalized())
    return world.scene ~= before
  end)
  self.t:release("move")
  self.t:wait(function()
    return world.find("doorway")
  end)
end

return Pilot
