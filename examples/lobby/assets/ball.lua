-- Jumps, by whichever key the player has chosen.

---@class Ball: Script
local Ball = {}

function Ball:on_update()
  if input.pressed("jump") then
    assert(self.entity.RigidBody).velocity = vec3(0, 5, 0)
  end
end

return Ball
