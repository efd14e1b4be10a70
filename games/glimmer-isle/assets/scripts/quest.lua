-- Counts the shards. Each rings one note higher than the last, and the last lights the beacon.

-- A pentatonic scale, in semitones from the chime as it was recorded.
local SCALE = { 0, 2, 4, 7, 9 }

---@class Quest: Script
---@field chime Asset
---@field fanfare Asset
---@field spark Asset
---@field sparkle Asset
local Quest = {
  props = {
    chime = asset("assets/sounds/chime.wav"),
    fanfare = asset("assets/sounds/fanfare.wav"),
    spark = asset("assets/prefabs/spark.scene"),
    sparkle = asset("assets/prefabs/sparkle.scene"),
  },
}

function Quest:on_create()
  world.state.found = 0
  world.state.taken = {} -- By name. A scene forgets what happened in it once it is left.
  world.state.total = #assets.read(asset("assets/shards.json"))
  self:listen("shard_found")
end

---@param finder Entity
---@param position vec3
---@param name string
function Quest:on_shard_found(finder, position, name)
  world.state.taken[name] = true
  local before = world.state.found
  world.state.found = before + 1
  print(("Shard %d of %d"):format(world.state.found, world.state.total))

  local semitones = SCALE[before % #SCALE + 1] + 12 * math.floor(before / #SCALE)
  audio.play(self.chime, { bus = "jingles", pitch = 2 ^ (semitones / 12) })
  if settings.get("rumble", true) then
    input.rumble { low = 0.2, high = 0.6, seconds = 0.15 }
  end
  world.spawn(self.sparkle, { position = position })
  world.spawn(self.spark, { position = position, props = { leader = finder, place = before } })
  if world.state.found == world.state.total then
    time.scale = 0.25 -- A moment of slow motion.
    self:after(0.2, "finish")
  end
end

function Quest:finish()
  time.scale = 1
  print("The lighthouse shines again.")
  audio.play(self.fanfare, { bus = "jingles" })
  world.state.finished = true
  world.emit("all_found")
end

return Quest
