-- A step of light that comes and goes. It dims as a warning, and leaves a ghost to aim for.

local PERIOD, SOLID, WARNING = 4.4, 3.1, 0.9 -- Seconds.
local BRIGHT = { color = color(0.3, 0.7, 0.8, 0.95), emissive = color(0.15, 1.1, 1.3) }
local DIM = { color = color(0.6, 0.3, 0.6, 0.7), emissive = color(0.7, 0.1, 0.5) }
local GHOST = { color = color(0.3, 0.4, 0.7, 0.14), emissive = color(0.2, 0.3, 0.7) }

---@class Blinker: Script
---@field solid Entity
---@field delay number Before it first appears. Seconds.
---@field goes_at number The time at which it next ceases to be solid.
local Blinker = {
  props = { solid = prop.entity(), delay = prop.number(0, { min = 0 }) },
}

function Blinker:on_create()
  self.goes_at = 0
  self:vanish()
  self:after(self.delay, "appear")
end

function Blinker:appear()
  self.solid.active = true
  self.goes_at = time.now + SOLID
  self:fade(BRIGHT, 0.1)
  self:after(SOLID - WARNING, "fade", DIM, WARNING / 2)
  self:after(SOLID, "vanish")
  self:after(PERIOD, "appear")
end

function Blinker:vanish()
  self.solid.active = false
  self:fade(GHOST, 0.1)
end

---@param look { color: color, emissive: color }
---@param seconds number
function Blinker:fade(look, seconds)
  self:tween(self.entity, "Shape.color", look.color, seconds)
  self:tween(self.entity, "Shape.emissive", look.emissive, seconds)
end

return Blinker
