-- Is persistent, so it keeps its gems from scene to scene.

local SPEED = 8
local START = vec3(8, 0, 12)

---@class Hero: Script
---@field eye Entity
---@field hint Entity
---@field gems integer
---@field scene Asset
local Hero = { props = { eye = prop.entity(), hint = prop.entity() } }

function Hero:on_create()
  self.gems = 0
  self.scene = world.scene
end

function Hero:on_update()
  local transform = self.entity.Transform
  if self.scene ~= world.scene or transform.position.y < -20 then
    self.scene = world.scene
    transform:teleport(START)
  end

  local character = assert(self.entity.Character)
  local move = input.vector("move") * SPEED
  local heading = quat.yaw_pitch_roll(assert(self.eye.CameraRig).yaw, 0, 0)
  character.velocity = heading * vec3(move.x, character.velocity.y, -move.y)
  assert(self.hint.Text).values = { gems = self.gems }
end

function Hero:on_gem()
  self.gems = self.gems + 1
end

return Hero
