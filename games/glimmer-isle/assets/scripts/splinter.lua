-- A board of a broken crate. It lies for a while, shrinks away, and goes back to its pool.

local LIFE, SHRINKING = 2.2, 0.4 -- Seconds.

---@class Splinter: Script
---@field board Entity Its model, which can shrink without the collider being made again.
---@field left number
local Splinter = {
  props = { board = prop.entity() },
}

function Splinter:on_create()
  self.left = LIFE + 0.5 * math.random()
end

---@param dt number
function Splinter:on_update(dt)
  self.left = self.left - dt
  if self.left <= 0 then
    self.entity:destroy()
  elseif self.left < SHRINKING then
    self.board.Transform.scale = vec3(1, 1, 1) * (self.left / SHRINKING)
  end
end

return Splinter
