-- Keeps the sound of the waves off the shore that is nearest to the hero.

local OFFSHORE = 43 -- Metres from the isle's middle.

---@class Surf: Script
---@field hero Entity
local Surf = { props = { hero = prop.entity() } }

function Surf:on_create()
  self:follow()
  self:every(0.1, "follow")
end

function Surf:follow()
  local outward = self.hero.Transform.position:with { y = 0 }
  self.entity.Transform.position = outward:normalized() * math.max(outward:length(), OFFSHORE)
end

return Surf
