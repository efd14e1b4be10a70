-- Rings the bells in turn, changes the music, and sets a bus's filter.

local TUNES = { asset("assets/march.wav"), asset("assets/waltz.wav") }

---@class Band: Script
---@field tune integer
---@field bell integer
---@field music integer Its voice.
local Band = {}

function Band:on_create()
  self.tune, self.bell = 0, 0
  self:next_tune()
end

function Band:next_tune()
  self.tune = self.tune % #TUNES + 1
  self.music = audio.music(TUNES[self.tune], { fade = 1 })
end

function Band:on_update()
  if input.pressed("ring") then
    local bells = world.tagged("bell")
    self.bell = self.bell % #bells + 1
    bells[self.bell]:send("ring")
  end
  if input.pressed("next_tune") then
    self:next_tune()
  end
  audio.bus("music").low_pass = input.held("muffle") and 150 or 0
end

return Band
