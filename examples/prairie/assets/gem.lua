-- Goes to the hero. Its cell remembers that it is gone, with no code for that here.

---@class Gem: Script
local Gem = {}

---@param other Entity
function Gem:on_trigger_enter(other)
  if other:has_tag("player") then
    other:send("gem")
    self.entity:destroy()
  end
end

return Gem
