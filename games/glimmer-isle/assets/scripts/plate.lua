-- Holds a gate open while the hero or a block is on it, and for some seconds after.

---@class Plate: Script
---@field gate string The gate's name.
---@field seconds number
---@field clack Asset
local Plate = {
  props = {
    gate = "",
    seconds = prop.number(0.1, { min = 0.1 }),
    clack = asset("assets/sounds/clack.wav"),
  },
}

function Plate:on_trigger_enter()
  audio.play(self.clack, { at = self.entity, pitch = 0.5 })
  if self.seconds > 5 then
    world.emit("prompt", "keep.run")
  end
end

function Plate:on_trigger_stay()
  assert(self.entity.Model).glow = 2.5
  world.emit("plate_pressed", self.gate, self.seconds)
end

function Plate:on_trigger_exit()
  assert(self.entity.Model).glow = 0.2
end

return Plate
