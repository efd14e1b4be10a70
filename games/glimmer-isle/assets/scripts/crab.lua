-- Scuttles about its patch of sand, shows the hero its claws, and sidles off if that fails. A blow
-- turns it on its back. It only picks a heading and a pace: its clip's root motion moves it.

local roaming = require("assets.scripts.roaming")

local RANGE, WARY, SCARED = 2.5, 4, 1.8 -- Metres.

---@class Crab: Script
---@field clack Asset
---@field hero Entity
---@field home vec3
---@field goal? vec3
---@field side number 1 if it leads with its right, and -1 if with its left.
local Crab = {
  props = { clack = asset("assets/sounds/clack.wav") },
}

function Crab:on_start()
  self.hero = world.tagged("player")[1]
  self.home = self.entity.Transform.world_position
  self:choose_goal()
  self:every(2.5 + 1.5 * math.random(), "choose_goal")
end

function Crab:choose_goal()
  self.goal = roaming.somewhere_near(self.home, RANGE)
  self:lead_towards(roaming.way_to(self.entity, self.goal))
end

---@param way vec3
function Crab:lead_towards(way)
  self.side = way:dot(self.entity.Transform.right) < 0 and -1 or 1
end

---@param way vec3
---@param dt number
function Crab:turn_side_on(way, dt)
  roaming.turn(self.entity, vec3(way.z, 0, -way.x) * self.side, 7 * dt)
end

---@param dt number
function Crab:on_update(dt)
  local animator = assert(self.entity.Animator)
  if animator.state ~= "scuttle" then
    roaming.skid(self.entity, dt)
  end
  animator.root_motion = animator.state ~= "tumble" -- Or it would cancel the blow.
  if animator.state ~= "tumble" then
    local to_hero = roaming.way_to(self.entity, self.hero.Transform.position)
    animator:set("wary", to_hero:length() < WARY)
    animator:set("pace", self:steer(to_hero, dt) * self.side)
  end
end

---@param to_hero vec3
---@param dt number
---@return number pace
function Crab:steer(to_hero, dt)
  local fleeing = assert(self.entity.Animator).state == "scuttle"
  if to_hero:length() < (fleeing and 1.5 * SCARED or SCARED) then
    self:lead_towards(to_hero * -1)
    self:turn_side_on(to_hero * -1, dt)
    return 2.4
  elseif to_hero:length() < WARY then
    roaming.turn(self.entity, to_hero, 7 * dt)
  elseif self.goal then
    local way = roaming.way_to(self.entity, self.goal)
    if way:length() > 0.3 then
      self:turn_side_on(way, dt)
      return 1.2
    end
    self.goal = nil
  end
  return 0
end

---@param direction vec3
function Crab:on_hit(direction)
  assert(self.entity.Animator):play("tumble", { fade = 0.05 })
  assert(self.entity.Character).velocity = direction * 3 + vec3(0, 3, 0)
  audio.play(self.clack, { at = self.entity })
end

return Crab
