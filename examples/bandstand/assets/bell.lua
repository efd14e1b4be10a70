-- One sound serves every bell, at its own pitch and from its own place.

local SOUND = asset("assets/bell.wav")

---@class Bell: Script
---@field semitones number
---@field voice? integer
local Bell = { props = { semitones = 0 } }

function Bell:on_ring()
  if self.voice then
    audio.stop(self.voice, { fade = 0.05 })
  end
  local pitch = 2 ^ (self.semitones / 12)
  self.voice = audio.play(SOUND, { at = self.entity, pitch = pitch, bus = "bells" })
end

function Bell:on_update()
  local seconds = self.voice and audio.position(self.voice)
  local glow = seconds and 1 - seconds or 0
  assert(self.entity.Shape).emissive = color(2, 1, 0.2) * glow
end

return Bell
