-- Runs where the camera looks, jumps, and climbs out of the sea where it last stood dry.

-- A jump still counts this many ticks after leaving an edge, or before landing.
local GRACE = { buffer = 7, coyote = 7 }
local WADING_DEPTH = -1.1
local BOUNCE_HEIGHT = 3.2 -- Off a slime.
local SCENERY = { "default" }

---@class Hero: Script
---@field speed number Metres a second.
---@field walking_speed number
---@field jump_height number Metres.
---@field camera Entity
---@field hop Asset
---@field splash Asset
---@field dry_land vec3
local Hero = {
  props = {
    speed = prop.number(6, { min = 0 }),
    walking_speed = prop.number(1.6, { min = 0 }),
    jump_height = prop.number(1.5, { min = 0 }),
    camera = prop.entity(),
    hop = asset("assets/sounds/hop.wav"),
    splash = asset("assets/sounds/splash.wav"),
  },
}

function Hero:on_create()
  self.dry_land = self.entity.Transform.position
end

---@param position vec3
---@param heading vec3
function Hero:on_arrive(position, heading)
  self.dry_land = position
  self.entity.Transform:teleport(position)
  self.entity.Transform.rotation = quat.look_rotation(heading)
  assert(self.entity.Character).velocity = vec3()
  assert(self.camera.CameraRig).yaw = math.atan(-heading.x, -heading.z)
  assert(self.camera.Camera).exposure = 0 -- camera.lua fades it in.
end

function Hero:on_bounce()
  self:leap(BOUNCE_HEIGHT)
end

---@param height number Metres.
function Hero:leap(height)
  local character = assert(self.entity.Character)
  input.consume("jump")
  character.velocity = character.velocity:with { y = math.sqrt(2 * character.gravity * height) }
end

---@param dt number
function Hero:on_update(dt)
  local character = assert(self.entity.Character)
  self:walk(character, dt)
  self:jump(character)
  self:keep_dry(character)
end

---@param character Character
---@param dt number
function Hero:walk(character, dt)
  local move = input.vector("move")
  local heading = quat.yaw_pitch_roll(assert(self.camera.CameraRig).yaw, 0, 0)
  local speed = input.held("walk") and self.walking_speed or self.speed
  local wanted = heading * vec3(move.x, 0, -move.y) * speed
  local grip = character.grounded and 14 or 6
  character.velocity = character.velocity:lerp(wanted:with { y = character.velocity.y }, grip * dt)
  if wanted:length() > 0 then
    local transform = self.entity.Transform
    transform.rotation = transform.rotation:slerp(quat.look_rotation(wanted), 12 * dt)
  end
end

---@param character Character
function Hero:jump(character)
  if input.grace("jump", character.grounded, GRACE) then
    self:leap(self.jump_height)
    audio.play(self.hop, { pitch = 0.95 + 0.1 * math.random() })
  end
end

---@param character Character
function Hero:keep_dry(character)
  local position = self.entity.Transform.position
  if position.y < WADING_DEPTH then
    audio.play(self.splash)
    self.entity.Transform:teleport(self.dry_land)
    character.velocity = vec3()
  elseif character.grounded and position.y > 0.1 then
    -- Not on a brink, from which it would slip straight in again, nor on what may move away.
    local up = vec3(0, 0.3, 0)
    local hit =
      physics.raycast(position + up, position - up, { ignore = self.entity, mask = SCENERY })
    if hit and not hit.entity.RigidBody then
      self.dry_land = position
    end
  end
end

return Hero
