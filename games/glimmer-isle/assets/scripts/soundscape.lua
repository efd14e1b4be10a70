-- Gives a scene its music and its echo. The last scene's music fades out as this comes in.

---@class Soundscape: Script
---@field music Asset
---@field echo number
local Soundscape = {
  props = { music = prop.asset("sound"), echo = prop.number(0.1, { min = 0 }) },
}

function Soundscape:on_create()
  audio.music(self.music, { fade = 2.5 })
  self:on_restore()
end

---A save has the music, but not the buses.
function Soundscape:on_restore()
  audio.bus("echo").volume = self.echo
end

return Soundscape
