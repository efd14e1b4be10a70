-- Runs where the camera looks, and jumps: higher for as long as the button is held.

-- A jump still counts this many ticks after leaving an edge, or before landing.
local GRACE = { buffer = 7, coyote = 7 }
local SHORT_HOP_GRAVITY = 22 -- Is added once the button is let go. Metres a second squared.
local KNOCK = { speed = 8, height = 0.6, seconds = 0.4, respite = 1.5 }
local RECOVERY = 0.4 -- Seconds, so that a key that is still held does not lead over the edge again.

---@class Hero: Script
---@field speed number Metres a second.
---@field walking_speed number
---@field jump_height number Metres.
---@field camera Entity
---@field hop Asset
---@field thump Asset
---@field helpless_until number
---@field spared_until number So that guards cannot keep a cornered hero helpless.
---@field jumping? boolean Rising by their own jump, which can be cut short.
local Hero = {
  props = {
    speed = prop.number(6, { min = 0 }),
    walking_speed = prop.number(1.6, { min = 0 }),
    jump_height = prop.number(1.5, { min = 0 }),
    camera = prop.entity(),
    hop = asset("assets/sounds/hop.wav"),
    thump = asset("assets/sounds/thump.wav"),
  },
}

function Hero:on_create()
  self.helpless_until, self.spared_until = 0, 0
end

---Takes the controls away.
---@param seconds number
function Hero:on_hold(seconds)
  self.helpless_until = time.now + seconds
end

---@param position vec3
function Hero:on_put_at(position)
  self.entity.Transform:teleport(position)
  assert(self.entity.Character).velocity = vec3()
  self:on_hold(RECOVERY)
  self.camera:send("cut")
end

---@param position vec3
---@param heading vec3
function Hero:on_arrive(position, heading)
  self:on_put_at(position)
  self.entity.Transform.rotation = quat.look_rotation(heading)
  assert(self.camera.CameraRig).yaw = math.atan(-heading.x, -heading.z)
end

---@param height number Metres.
function Hero:on_bounce(height)
  local character = assert(self.entity.Character)
  input.consume("jump")
  self.jumping = false
  character.velocity = character.velocity:with { y = math.sqrt(2 * character.gravity * height) }
end

---@param direction vec3
function Hero:on_knock(direction)
  if time.now < self.spared_until then
    return
  end
  self.spared_until = time.now + KNOCK.respite
  assert(self.entity.Character).velocity = direction * KNOCK.speed
  self:on_bounce(KNOCK.height)
  self:on_hold(KNOCK.seconds)
  audio.play(self.thump)
  if settings.get("rumble", true) then
    input.rumble { low = 0.7, high = 0.3, seconds = 0.2 }
  end
end

---@param dt number
function Hero:on_update(dt)
  local character = assert(self.entity.Character)
  if time.now >= self.helpless_until then
    self:walk(character, dt)
    self:jump(character, dt)
  elseif character.grounded and character.velocity.y < 1 then
    character.velocity = character.velocity * (1 - 14 * dt)
  end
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
---@param dt number
function Hero:jump(character, dt)
  if input.grace("jump", character.grounded, GRACE) then
    self:on_bounce(self.jump_height)
    self.jumping = true
    audio.play(self.hop, { pitch = 0.95 + 0.1 * math.random() })
  elseif self.jumping then
    self.jumping = character.velocity.y > 0
    if not input.held("jump") then
      character.velocity = character.velocity - vec3(0, SHORT_HOP_GRAVITY * dt, 0)
    end
  end
end

return Hero
