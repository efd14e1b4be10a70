-- Grows for a few seconds. It has no code for saving: its `self` is in each saved world.

---@class Flower: Script
---@field tint color
---@field growth number From 0 to 1.
---@field percent? number What version 1 had in place of `growth`.
local Flower = {
  version = 2,
  props = { tint = color("#f0506a") },
  migrations = {
    ---@param self Flower
    [1] = function(self)
      self.growth, self.percent = self.percent / 100, nil
    end,
  },
}

function Flower:on_create()
  self.growth = 0
  assert(assert(self.entity:find("petals")).Shape).color = self.tint
end

---@param dt number
function Flower:on_update(dt)
  self.growth = math.min(self.growth + dt / 4, 1)
  self.entity.Transform.scale = vec3(1, 1, 1) * math.lerp(0.3, 1.2, self.growth)
end

return Flower
