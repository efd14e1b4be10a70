-- An armoured crab of the keep. It walks its patrol, chases a hero whom it has seen round the walls,
-- and knocks them back. A blow turns it over for a while.

local layers = require("assets.scripts.layers")
local roaming = require("assets.scripts.roaming")

local EYES = vec3(0, 0.8, 0)
local MEMORY, GLOAT = 3, 1.1 -- Seconds: of a hero who is out of sight, and after a hit.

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
  self:walk_on()
end

function Guard:walk_on()
  local agent = assert(self.entity.NavAgent)
  agent.speed = self.patrol_speed
  agent:go_to(self.patrol[self.next_point] or self.entity.Transform.world_position)
end

function Guard:on_nav_arrived()
  if #self.patrol > 1 and not assert(self.entity.NavAgent).target then
    self.next_point = self.next_point % #self.patrol + 1
    self:walk_on()
  end
end

Guard.on_nav_unreachable = Guard.on_nav_arrived

function Guard:look_out()
  local agent = assert(self.entity.NavAgent)
  local eyes = self.entity.Transform.world_position + EYES
  local hero = self.hero.Transform.position + EYES
  if
    eyes:distance(hero) < self.notice_range
    and not physics.raycast(eyes, hero, { ignore = self.hero, mask = layers.SCENERY })
  then
    if not agent.target then
      audio.play(self.clack, { at = self.entity, pitch = 0.7 })
    end
    agent.target, agent.speed = self.hero, self.chase_speed
    self.chases_until = time.now + MEMORY
  elseif agent.target and time.now >= self.chases_until then
    self:walk_on()
  end
end

---@return boolean
function Guard:is_harmless()
  return time.now < self.rests_until or assert(self.body.Animator).state == "tumble"
end

---@param dt number
function Guard:on_update(dt)
  local agent, animator = assert(self.entity.NavAgent), assert(self.body.Animator)
  agent.enabled = not self:is_harmless()
  animator:set("wary", time.now < self.chases_until)
  animator:set("pace", agent.enabled and 0.7 * agent.velocity:length() or 0)
  if not agent.enabled then
    roaming.skid(self.entity, dt)
  end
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
  assert(self.entity.NavAgent).enabled = false
  assert(self.entity.Character).velocity = direction * 4 + vec3(0, 3.5, 0)
  audio.play(self.clack, { at = self.entity, pitch = 0.6 })
end

return Guard
