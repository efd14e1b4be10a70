-- A burst of sparks. They outlive their node, so it can go as soon as they are out.

---@class Sparkle: Script
local Sparkle = {}

function Sparkle:on_create()
  self:after(0.5, "finish")
end

function Sparkle:finish()
  self.entity:destroy()
end

return Sparkle
