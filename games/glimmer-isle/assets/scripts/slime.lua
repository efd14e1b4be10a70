-- Hops about, and comes over to look at the hero. A blow flattens it, and so does a hero who lands
-- on it, and who is thrown high for that.

local roaming = require("assets.scripts.roaming")

local RANGE, CURIOUS, SHY, BOUNCE = 3, 7, 2.2, 3.2 -- Metres.
local HOP = vec3(0, 4.5, -2.2) -- It is in the air for as long as its clip expects.

---@class Slime: Script
---@field boing Asset
---@field hero Entity
---@field home vec3
---@field goal vec3
local Slime = {
  props = { boing = asset("assets/sounds/boing.wav") },
}

function Slime:on_start()
  self.hero = world.tagged("player")[1]
  self.home = self.entity.Transform.world_position
  self.goal = self.home
  self:every(1.3 + 0.5 * math.random(), "think")
end

---@return boolean
function Slime:curious()
  return self.hero.Transform.position:distance(self.home) < CURIOUS
end

function Slime:think()
  local animator = assert(self.entity.Animator)
  if animator.state == "idle" and (self:curious() or math.random() < 0.6) then
    self.goal = roaming.somewhere_near(self.home, RANGE)
    if roaming.way_to(self.entity, self.hero.Transform.position):length() > SHY then
      animator:play("hop", { fade = 0.1 })
    end
  end
end

---@param name string
function Slime:on_animation_event(name)
  if name == "leap" then
    assert(self.entity.Character).velocity = self.entity.Transform.world_rotation * HOP
    if self:curious() then
      audio.play(self.boing, { at = self.entity, volume = 0.4, pitch = 1.7 })
    end
  end
end

---@param dt number
function Slime:on_update(dt)
  roaming.skid(self.entity, dt)
  if self:curious() then
    self.goal = self.hero.Transform.position
  end
  if assert(self.entity.Character).grounded then
    roaming.turn(self.entity, roaming.way_to(self.entity, self.goal), 8 * dt)
  end
end

---@param other Entity
---@param normal vec3
function Slime:on_contact_enter(other, _, normal)
  if other == self.hero and normal.y < -0.5 then
    self:splat()
    self.hero:send("bounce", BOUNCE)
  end
end

function Slime:splat()
  assert(self.entity.Animator):play("splat", { fade = 0.03, time = 0 })
  audio.play(self.boing, { at = self.entity })
end

---@param direction vec3
function Slime:on_hit(direction)
  self:splat()
  assert(self.entity.Character).velocity = direction * 5 + vec3(0, 3.5, 0)
end

return Slime
