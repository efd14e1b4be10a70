-- One of the singing stones. It has a note and a colour, and sounds when it is told to or struck.

local SCALE = { 0, 2, 4, 7, 9 } -- Semitones.

---@class Singer: Script
---@field note integer
---@field color color
---@field orb Entity
---@field chime Asset
local Singer = {
  props = {
    note = 1,
    color = color(1, 1, 1),
    orb = prop.entity(),
    chime = asset("assets/sounds/chime.wav"),
  },
}

function Singer:on_create()
  self.orb:add("Shape", { color = self.color, emissive = self.color * 0.2 })
  self.orb:add("Particles", { color = self.color * 5, end_color = self.color:with { a = 0 } })
  self:listen("note_called")
end

---@param note integer
function Singer:on_note_called(note)
  if note == self.note then
    self:sing()
  end
end

function Singer:on_hit()
  self:sing()
  world.emit("note_struck", self.note)
end

function Singer:sing()
  audio.play(self.chime, { bus = "jingles", volume = 0.7, pitch = 2 ^ (SCALE[self.note] / 12 - 1) })
  assert(self.orb.Particles):emit(30)
  assert(self.orb.Shape).emissive = self.color * 7
  self.orb.Transform.scale = vec3(2, 2, 2)
  self:tween(self.orb, "Shape.emissive", self.color * 0.2, 0.65, { ease = "in" })
  self:tween(self.orb, "Transform.scale", vec3(1, 1, 1), 0.65, { ease = "in" })
end

return Singer
