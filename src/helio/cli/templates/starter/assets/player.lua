-- Walks where the camera looks, and jumps. The actions are bound in input.json.

---@class Player: Script
---@field speed number Metres a second.
---@field jump_height number Metres.
---@field camera Entity
---@field start vec3
local Player = {
  props = { speed = 5, jump_height = 1.6, camera = prop.entity() },
}

function Player:on_create()
  self.start = self.entity.Transform.world_position
end

function Player:on_update()
  local character = assert(self.entity.Character)
  local transform = self.entity.Transform

  local move = input.vector("move")
  local heading = quat.yaw_pitch_roll(assert(self.camera.CameraRig).yaw, 0, 0)
  local walk = heading * vec3(move.x, 0, -move.y) * self.speed
  if walk:length() > 0 then
    transform.rotation = transform.rotation:slerp(quat.look_rotation(walk), 0.25)
  end

  local rise = character.velocity.y
  if character.grounded and input.pressed("jump") then
    rise = math.sqrt(2 * character.gravity * self.jump_height)
  end
  character.velocity = walk:with { y = rise }

  if transform.world_position.y < -30 then
    transform:teleport(self.start)
    character.velocity = vec3()
  end
end

return Player
