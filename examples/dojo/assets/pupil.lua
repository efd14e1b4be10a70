-- Sets the parameters of `pupil.animator`, and hears the event of `chop.clip`.

local SPEED = 2.2
local REACH = 1.3

---@class Pupil: Script
---@field gong Entity
---@field velocity vec3
local Pupil = { props = { gong = prop.entity() } }

function Pupil:on_create()
  self.velocity = vec3()
end

---@param dt number
function Pupil:on_update(dt)
  local transform = self.entity.Transform
  local move = input.vector("move")
  self.velocity = self.velocity:lerp(vec3(move.x, 0, -move.y) * SPEED, 10 * dt)
  transform.position = transform.position + self.velocity * dt
  if self.velocity:length() > 0.1 then
    transform:look_at(transform.position + self.velocity)
  end

  local animator = assert(self.entity.Animator)
  animator:set("speed", self.velocity:length())
  if input.pressed("chop") then
    animator:set("chop")
  end
end

---@param name string
function Pupil:on_animation_event(name)
  local mallet = assert(self.entity:find("grip/mallet")).Transform.world_position
  local disc = assert(self.gong:find("disc")).Transform.world_position
  if name == "strike" and mallet:distance(disc) < REACH then
    assert(self.gong.Animator):set("hit")
    world.emit("rung")
  end
end

return Pupil
