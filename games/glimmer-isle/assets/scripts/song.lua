-- The dais of the singing stones. They sing a tune that grows by a note each time that the hero
-- strikes it back, and the last verse earns a shard.

local STONES, FIRST_VERSE, LAST_VERSE = 5, 2, 5
local BEAT = 0.7 -- Seconds.
local PRIZE = "song_shard"

---@class Song: Script
---@field shard Asset
---@field thump Asset
---@field tune integer[]
---@field length integer Of this verse.
---@field struck integer How many of its notes the hero has given.
---@field phase "waiting"|"singing"|"listening"|"won"
local Song = {
  props = { shard = asset("assets/prefabs/shard.scene"), thump = asset("assets/sounds/thump.wav") },
}

function Song:on_create()
  self.tune = { math.random(STONES) }
  for at = 2, LAST_VERSE do -- No note comes twice running.
    self.tune[at] = (self.tune[at - 1] + math.random(STONES - 1) - 1) % STONES + 1
  end
  self.length, self.struck = FIRST_VERSE, 0
  self.phase = world.state.taken and world.state.taken[PRIZE] and "won" or "waiting"
  self:listen("note_struck")
end

---@param other Entity
function Song:on_trigger_enter(other)
  local idle = self.phase == "waiting" or self.phase == "listening" and self.struck == 0
  if idle and other:has_tag("player") then
    self:sing("song.listen")
  end
end

---@param prompt string
function Song:sing(prompt)
  self.phase, self.struck = "singing", 0
  world.emit("prompt", prompt)
  local steps = { { wait = 0.4 } } ---@type table[]
  for at = 1, self.length do
    table.insert(steps, { wait = BEAT })
    table.insert(steps, { call = "call", self.tune[at] })
  end
  table.insert(steps, { call = "hand_over" })
  self:sequence(steps)
end

---@param note integer
function Song:call(note)
  world.emit("note_called", note)
end

function Song:hand_over()
  self.phase = "listening"
  world.emit("prompt", "song.answer")
end

---@param note integer
function Song:on_note_struck(note)
  if self.phase ~= "listening" or note == self.tune[self.struck] then -- A second swing is no fault.
    return
  elseif note ~= self.tune[self.struck + 1] then
    audio.play(self.thump, { pitch = 0.7 })
    self:sing("song.wrong")
  elseif self.struck + 1 < self.length then
    self.struck = self.struck + 1
  elseif self.length < LAST_VERSE then
    self.length = self.length + 1
    self:sing("song.longer")
  else
    self.phase = "won"
    world.emit("prompt", "song.won")
    local position = self.entity.Transform.world_position + vec3(0, 1.1, 0)
    world.spawn(self.shard, { position = position, props = { name = PRIZE } })
  end
end

return Song
