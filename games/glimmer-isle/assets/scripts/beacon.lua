-- The lighthouse's lamp. It passes on a blow, and once it is lit, turns its beams.

local QUARTER_TURN = 3.6 -- Seconds.

---@class Beacon: Script
---@field beams Entity
local Beacon = {
  props = { beams = prop.entity() },
}

function Beacon:on_hit()
  world.emit("lamp_struck")
end

function Beacon:on_lit()
  self.beams.active = true
  self.beams.Transform.scale = vec3(0.01, 0.01, 0.01)
  assert(self.entity.Particles):emit(200)
  self:tween(self.beams, "Transform.scale", vec3(1, 1, 1), 1.5, { ease = "out" })
  self:tween(self.entity, "Model.glow", 3, 0.5)
  self:tween(self.entity, "Light.intensity", 120, 0.5)
  self:turn()
end

function Beacon:turn()
  local turned = self.beams.Transform.rotation * quat.yaw_pitch_roll(math.pi / 2, 0, 0)
  self:tween(self.beams, "Transform.rotation", turned:normalized(), QUARTER_TURN, { done = "turn" })
end

return Beacon
