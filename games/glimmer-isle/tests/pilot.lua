-- Runs and jumps by keys and the mouse, as a player would. It reads the world, and never writes it.

local Keyboard = require("tests.keyboard")

local TICKS_A_STEP = 3
local MAX_STEPS = 400 -- To any one goal.
local SPEED, GRAVITY, JUMP = 6, 24, math.sqrt(2 * 24 * 1.5) -- The hero's.
local MAX_TURN = 0.22 -- Radians in a step.
local SCENERY = { "default", "ground" }

---@class Pilot
---@field t Test
---@field keys Keyboard
---@field hero Entity
---@field body Character
---@field rig CameraRig
---@field each_tick? fun() Runs after every tick.
local Pilot = {}
Pilot.__index = Pilot

---Presses the title screen's first button. The cave alone has no title, and ignores the key.
---@param t Test
---@return Pilot
function Pilot.play(t)
  local self = setmetatable({ t = t, keys = Keyboard.new(t) }, Pilot)
  self.keys:step(2)
  self.keys:tap("key/enter")
  self.keys:step(2)
  self:look_round()
  return self
end

---Call it after a save is loaded, whose nodes are new ones.
function Pilot:look_round()
  self.hero = assert(world.find("hero"))
  self.body = assert(self.hero.Character)
  self.rig = assert(assert(world.find("camera")).CameraRig)
end

---@return vec3
function Pilot:position()
  return self.hero.Transform.position
end

---@param goal vec3
---@return vec3 way Over the ground.
function Pilot:way_to(goal)
  return (goal - self:position()):with { y = 0 }
end

---Takes steps until `act` gives true.
---@param what string
---@param act fun(): any
function Pilot:repeat_until(what, act)
  for _ = 1, MAX_STEPS do
    if act() then
      return
    end
    for _ = 1, self.each_tick and TICKS_A_STEP or 1 do
      self.keys:step(self.each_tick and 1 or TICKS_A_STEP)
      if self.each_tick then
        self.each_tick()
      end
    end
  end
  error(("stuck at %s in tick %d: %s"):format(self:position(), self.keys.tick, what), 2)
end

---@param what string
---@param done fun(): any
function Pilot:wait_until(what, done)
  self.keys:move(0, 0)
  self:repeat_until(what, done)
end

---@param steps integer
function Pilot:pause(steps)
  self:wait_until("a pause", function()
    steps = steps - 1
    return steps < 0
  end)
end

---@param way vec3
---@return number yaw That of the next tick.
function Pilot:look_along(way)
  local yaw, sensitivity = self.rig.yaw, self.rig.sensitivity
  local off = (yaw - math.atan(-way.x, -way.z) + math.pi) % (2 * math.pi) - math.pi
  if math.abs(off) < 0.05 or way:length() < 1 then
    return yaw
  end
  local pixels = math.floor(math.clamp(off, -MAX_TURN, MAX_TURN) / sensitivity)
  self.keys:turn(pixels)
  return yaw - pixels * sensitivity
end

---Holds the keys that come nearest to a velocity.
---@param wanted vec3
---@param view vec3 Which way to turn the camera.
function Pilot:drive(wanted, view)
  local on_screen = quat.yaw_pitch_roll(-self:look_along(view), 0, 0) * wanted
  local length = on_screen:length()
  local function key(share)
    return length < SPEED / 2 and 0 or share > 0.38 and 1 or share < -0.38 and -1 or 0
  end
  self.keys:move(key(on_screen.x / length), key(-on_screen.z / length))
end

---@param goal vec3
---@return number distance
function Pilot:head_for(goal)
  local way = self:way_to(goal)
  self:drive(way:normalized() * SPEED, way)
  return way:length()
end

---It jumps over what is in its way, such as a log or a slime.
---@param goal vec3
---@param within? number Metres.
function Pilot:run_to(goal, within)
  local before, slow_steps = self:position(), 0
  self:repeat_until(("running to %s"):format(goal), function()
    slow_steps = self:position():distance(before) < 0.1 and slow_steps + 1 or 0
    before = self:position()
    self.keys:button("jump", self.body.velocity.y > 2 or slow_steps % 4 == 3)
    return self:head_for(goal) < (within or 0.8) and self.body.grounded
  end)
  self.keys:button("jump", false)
end

---@param points number[][] Each as `{ x, z }`.
function Pilot:follow(points)
  for _, point in ipairs(points) do
    self:run_to(vec3(point[1], 0, point[2]))
  end
  self.keys:move(0, 0)
end

---Walks up to something, and swings the sword at it.
---@param target vec3
---@param from number Metres.
function Pilot:strike(target, from)
  self:run_to(target, from)
  self.keys:button("attack", true)
  self:pause(1)
  self.keys:button("attack", false)
  self:pause(5)
end

---@param rise number The speed upwards.
---@param height number Of the landing, above the feet.
---@return number seconds
local function time_in_the_air(rise, height)
  return (rise + math.sqrt(math.max(rise ^ 2 - 2 * GRAVITY * height, 0))) / GRAVITY
end

---@param ahead vec3
---@return RayHit?
function Pilot:ground(ahead)
  local point, up = self:position() + ahead, vec3(0, 0.5, 0)
  return physics.raycast(point + up, point - up, { ignore = self.hero, mask = SCENERY })
end

---Waits for a step that moves or blinks, or for the one that it is on to come near.
---@param step Entity
function Pilot:wait_for(step)
  local blinker = step:script("blinker") --[[@as Blinker?]]
  local below = self:ground(vec3())
  if blinker then
    self:wait_until("for a step of light", function()
      self:look_along(self:way_to(step.Transform.world_position))
      return blinker.goes_at - time.now > 2.2
    end)
  elseif step.RigidBody or below and below.entity.RigidBody then
    local before = -math.huge
    self:wait_until("for a moving stone", function()
      local goal = step.Transform.world_position
      local distance, height = self:way_to(goal):length(), goal.y - self:position().y
      local closing = distance + height < before - 0.001
      before = self.body.velocity:length() < 0.1 and distance + height or -math.huge
      self:look_along(self:way_to(goal))
      return closing and height < 0.8 and distance < SPEED * time_in_the_air(JUMP, height) + 1.4
    end)
  end
end

---Jumps to a point that may move, and steers in the air to come down on it.
---@param what string
---@param where fun(): vec3
---@param bouncy? boolean
function Pilot:leap(what, where, bouncy)
  self:repeat_until("running up to " .. what, function()
    local goal = where()
    local distance, way = self:head_for(goal), self:way_to(goal):normalized()
    local reach = SPEED * time_in_the_air(JUMP, goal.y + (bouncy and 0.3 or 0) - self:position().y)
    local running = self.body.velocity:dot(way) > 0.7 * SPEED
    local brink = not self:ground(way * 0.3)
    return not self.body.grounded or distance < 1.5 or brink or running and distance < 0.85 * reach
  end)
  self.keys:button("jump", self.body.velocity.y < 2)
  local steps, rise = 0, math.huge
  self:repeat_until("jumping to " .. what, function()
    local goal, velocity = where(), self.body.velocity
    local way, height = self:way_to(goal), goal.y - self:position().y
    local bounced = velocity.y > 10 and velocity.y > rise
    steps, rise = steps + 1, velocity.y
    if bouncy and bounced or steps > 1 and self.body.grounded then
      local missed = ("missed %s in tick %d"):format(what, self.keys.tick)
      return assert(way:length() < 2.6 and math.abs(height) < 2, missed)
    end
    local seconds = time_in_the_air(steps == 1 and math.max(rise, JUMP) or rise, height)
    local wanted = way / math.max(seconds, 0.1) - self.body.platform_velocity
    self:drive(wanted + (wanted - velocity:with { y = 0 }) * 3, way)
  end)
  self.keys:button("jump", false)
  if not bouncy then
    self:pause(1)
  end
end

---@param point vec3
function Pilot:leap_to(point)
  self:leap(tostring(point), function()
    return point
  end)
end

---Jumps along the nodes `name_first` to `name_last`, which art/courses.py lays out.
---@param name string
---@param first integer
---@param last integer
function Pilot:course(name, first, last)
  for number = first, last, first <= last and 1 or -1 do
    local uid = ("%s_%d"):format(name, number)
    local step = assert(world.find(uid), uid).children[1]
    self:wait_for(step)
    self:leap(uid, function()
      return step.Transform.world_position
    end, step:has_tag("bouncer"))
  end
end

function Pilot:go_through_doorway()
  local door, before = assert(world.find("doorway")).Transform.position, world.scene
  self:repeat_until("to the doorway", function()
    self:head_for(door)
    return world.scene ~= before
  end)
  self:wait_until("for the next scene", function()
    return not world.state.travelling and self.body.grounded
  end)
  self:pause(8)
end

return Pilot
