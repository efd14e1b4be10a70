-- Leads to another scene, which it starts to read as soon as it is there itself.

---@class Door: Script
---@field to Asset
local Door = { props = { to = prop.asset("scene") } }

function Door:on_start()
  world.preload(self.to, { owner = self.entity })
end

---@param other Entity
function Door:on_trigger_enter(other)
  if other:has_tag("player") then
    world.change(self.to)
  end
end

return Door
