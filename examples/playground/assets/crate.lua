-- Breaks into splinters when something meets it hard enough.

local SPLINTER = asset("assets/splinter.scene")

---@class Crate: Script
---@field strength number The closing speed that breaks it, in metres a second.
local Crate = {
  props = { strength = 6 },
}

function Crate:on_contact_enter(other, _, _, speed)
  if speed < self.strength or other.Character then
    return
  end
  local center = self.entity.Transform.world_position
  for x = -1, 1, 2 do
    for y = -1, 1, 2 do
      for z = -1, 1, 2 do
        local splinter = world.spawn(SPLINTER, { position = center + vec3(x, y, z) * 0.25 })
        assert(splinter.RigidBody).velocity = vec3(x, y + 1.5, z) * 2
      end
    end
  end
  self.entity:destroy()
end

return Crate
