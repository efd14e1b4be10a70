-- Bars that sink into the ground while a plate holds them, and tick as their time runs out. They
-- never close on anybody.

local SUNK = vec3(0, -3.05, 0)
local DOORWAY = vec3(2.9, 2, 0.5)

---@class Gate: Script
---@field name string
---@field barrier Entity The collider, which is off while the gate is open.
---@field bars Entity
---@field rumble Asset
---@field clack Asset
---@field closes_at number
---@field timer? integer While it is open.
---@field seconds_left? integer
local Gate = {
  props = {
    name = "",
    barrier = prop.entity(),
    bars = prop.entity(),
    rumble = asset("assets/sounds/rumble.wav"),
    clack = asset("assets/sounds/clack.wav"),
  },
}

function Gate:on_create()
  self.closes_at = 0
  self:listen("plate_pressed")
end

---@param name string
---@param seconds number
function Gate:on_plate_pressed(name, seconds)
  if name == self.name then
    self.closes_at = math.max(self.closes_at, time.now + seconds)
    if not self.timer then
      self.timer = self:every(0.1, "count_down")
      self:move(true)
    end
  end
end

function Gate:count_down()
  local left = math.ceil(self.closes_at - time.now)
  if left > 0 and left < (self.seconds_left or 0) then
    audio.play(self.clack, { volume = 0.6, pitch = left <= 3 and 1.2 or 0.8 })
  end
  self.seconds_left = left
  if left <= 0 and not self:is_blocked() then
    self:cancel(self.timer)
    self.timer = nil
    self:move(false)
  end
end

---@return boolean
function Gate:is_blocked()
  local transform = self.entity.Transform
  local shape = { shape = "box", size = DOORWAY, rotation = transform.world_rotation }
  for _, other in ipairs(physics.overlap(shape, transform.world_position + vec3(0, 1.2, 0))) do
    if other.Character then
      return true
    end
  end
  return false
end

---@param open boolean
function Gate:move(open)
  self.barrier.active = not open
  self:tween(self.bars, "Transform.position", open and SUNK or vec3(), open and 0.5 or 0.25)
  audio.play(self.rumble, { at = self.entity, range = 60, pitch = open and 0.8 or 1.1 })
  world.emit("gate_moved", self.name, open)
end

return Gate
