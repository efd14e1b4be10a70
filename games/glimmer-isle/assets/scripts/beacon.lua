-- The lighthouse's lamp, which is dark until every shard is found.

---@class Beacon: Script
---@field beams Entity
---@field lit_at? number
local Beacon = {
  props = { beams = prop.entity() },
}

function Beacon:on_create()
  self:listen("all_found")
  if world.state.finished then -- The last shard was in the cave.
    self:on_all_found()
  end
end

function Beacon:on_all_found()
  self.lit_at = time.now
  self.beams.active = true
end

function Beacon:on_update()
  if self.lit_at then
    local age = time.now - self.lit_at
    local glow = math.min(age / 2, 1) * (1 + 0.25 * math.sin(2.5 * age))
    assert(self.entity.Model).glow = 3 * glow
    assert(self.entity.Light).intensity = 120 * glow
    self.beams.Transform.rotation = quat.yaw_pitch_roll(0.6 * age, 0, 0)
    self.beams.Transform.scale = vec3(1, 1, 1) * math.min(0.01 + age / 2, 1)
  end
end

return Beacon
