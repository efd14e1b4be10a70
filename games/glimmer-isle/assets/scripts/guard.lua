-- An armoured crab of the keep. It walks its patrol, runs at a hero whom it sees, and knocks them
-- back. A blow turns it over for a while.

local layers = require("assets.scripts.layers")
local roaming = require("assets.scripts.roaming")

local EYES = vec3(0, 0.8, 0)
local MEMORY, GLOAT = 1.5, 1.1 -- Seconds: of a hero who is out of sight, and after a hit.
local ARRIVED = 0.4 -- Metres.

---@class Guard: Script
---@field patrol vec3[] In the world. It goes round them.
---@field notice_range number Metres.
---@field patrol_speed number Metres a second.
---@field chase_speed number
---@field body Entity
---@field clack Asset
---@field hero Entity
---@field next_point integer
---@field chases_until number
---@field rests_until number
local Guard = {
  props = {
    patrol = {},
    notice_range = prop.number(7, { min = 0 }),
    patrol_speed = prop.number(1.8, { min = 0 }),
    chase_speed = prop.number(4.2, { min = 0 }),
    body = prop.entity(),
    clack = asset("assets/sounds/clack.wav"),
  },
}

function Guard:on_start()
  self.hero = world.tagged("player")[1]
  self.next_point, self.chases_until, self.rests_until = 1, 0, 0
  self:every(0.2, "look_out")
end

---Which way to walk, to get somewhere: in a straight line, whatever is between.
---@param goal vec3
---@return vec3 direction Over the ground, of length 1.
function Guard:steer(goal)
  return roaming.way_to(self.entity, goal):normalized()
end

function Guard:look_out()
  local eyes = self.entity.Transform.world_position + EYES
  local hero = self.hero.Transform.position + EYES
  if
    eyes:distance(hero) < self.notice_range
    and not physics.raycast(eyes, hero, { ignore = self.hero, mask = layers.SCENERY })
  then
    if time.now >= self.chases_until then
      audio.play(self.clack, { at = self.entity, pitch = 0.7 })
    end
    self.chases_until = time.now + MEMORY
  end
end

---@return boolean
function Guard:is_harmless()
  return time.now < self.rests_until or assert(self.body.Animator).state == "tumble"
end

---@return vec3 goal
---@return number speed
function Guard:choose_goal()
  if time.now < self.chases_until then
    return self.hero.Transform.position, self.chase_speed
  elseif #self.patrol == 0 then
    return self.entity.Transform.world_position, 0
  end
  if roaming.way_to(self.entity, self.patrol[self.next_point]):length() < ARRIVED then
    self.next_point = self.next_point % #self.patrol + 1
  end
  return self.patrol[self.next_point], self.patrol_speed
end

---@param dt number
function Guard:on_update(dt)
  local animator = assert(self.body.Animator)
  animator:set("wary", time.now < self.chases_until)
  if self:is_harmless() then
    animator:set("pace", 0)
    roaming.skid(self.entity, dt)
    return
  end
  local goal, speed = self:choose_goal()
  local direction = self:steer(goal)
  local character = assert(self.entity.Character)
  local wanted = (direction * speed):with { y = character.velocity.y }
  character.velocity = character.velocity:lerp(wanted, 6 * dt)
  roaming.turn(self.entity, direction, 8 * dt)
  animator:set("pace", 0.7 * speed)
end

---@param other Entity
function Guard:on_contact_stay(other)
  if other == self.hero and not self:is_harmless() then
    self.rests_until = time.now + GLOAT
    local away = roaming.way_to(self.entity, other.Transform.position)
    other:send("knock", away:length() > 0.01 and away:normalized() or self.entity.Transform.forward)
  end
end

Guard.on_contact_enter = Guard.on_contact_stay

---@param direction vec3
function Guard:on_hit(direction)
  assert(self.body.Animator):play("tumble", { fade = 0.05 })
  assert(self.entity.Character).velocity = direction * 4 + vec3(0, 3.5, 0)
  audio.play(self.clack, { at = self.entity, pitch = 0.6 })
end

return Guard
