-- A cracked stone that shakes when it is stood on, falls, and forms again.

local HOLDS, GONE = 0.8, 2 -- Seconds.
local SHAKES = 8

---@class Crumbler: Script
---@field solid Entity
---@field rock Entity
---@field rumble Asset
---@field going? boolean
local Crumbler = {
  props = {
    solid = prop.entity(),
    rock = prop.entity(),
    rumble = asset("assets/sounds/rumble.wav"),
  },
}

---@param other Entity
function Crumbler:on_trigger_stay(other)
  if not self.going and other:has_tag("player") then
    self.going = true
    audio.play(self.rumble, { at = self.entity, pitch = 1.3 })
    self:shake(SHAKES)
  end
end

---@param left integer
function Crumbler:shake(left)
  assert(self.entity.Particles):emit(4)
  if left > 0 then
    local tilt = quat.yaw_pitch_roll(0, 0.07 * math.sin(2.4 * left), 0.07 * math.cos(2.4 * left))
    self:tween(self.rock, "Transform.rotation", tilt, HOLDS / SHAKES)
    self:after(HOLDS / SHAKES, "shake", left - 1)
  else
    self.solid.active = false
    self:tween(self.rock, "Transform.position", vec3(0, -6, 0), 0.7, { ease = "in" })
    self:tween(self.rock, "Transform.scale", vec3(0.01, 0.01, 0.01), 0.7, { ease = "in" })
    self:after(GONE, "form")
  end
end

function Crumbler:form()
  self.going = false
  self.solid.active = true
  self.rock.Transform:teleport(self.entity.Transform.world_position)
  self.rock.Transform.rotation = quat()
  self:tween(self.rock, "Transform.scale", vec3(1, 1, 1), 0.25, { ease = "out" })
end

return Crumbler
