-- Counts the shards, each of which rings one note higher than the last, and has progress saved.

-- A pentatonic scale, in semitones from the chime as it was recorded.
local SCALE = { 0, 2, 4, 7, 9 }
local ISLE = assets.lazy("assets/main.scene")

---@class Quest: Script
---@field hero Entity
---@field save_timer? integer
---@field chime Asset
---@field fanfare Asset
---@field spark Asset
---@field sparkle Asset
local Quest = {
  props = {
    hero = prop.entity(),
    chime = asset("assets/sounds/chime.wav"),
    fanfare = asset("assets/sounds/fanfare.wav"),
    spark = asset("assets/prefabs/spark.scene"),
    sparkle = asset("assets/prefabs/sparkle.scene"),
  },
}

function Quest:on_create()
  for key in pairs(world.state) do -- Of the game before.
    world.state[key] = nil
  end
  world.state.found = 0
  world.state.taken = {} -- By name. A scene forgets what happened in it once it is left.
  world.state.total = #assets.read(asset("assets/shards.json"))
  self:listen("started")
  self:listen("shard_found")
  self:listen("progress_made")
  self:listen("start_over")
end

function Quest:on_started()
  world.state.started_at = time.now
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
  self:on_progress_made()
  if world.state.found == world.state.total then
    time.scale = 0.25 -- A moment of slow motion.
    self:after(0.2, "celebrate")
  end
end

function Quest:celebrate()
  time.scale = 1
  audio.play(self.fanfare, { bus = "jingles" })
  world.emit("all_found")
  world.emit("speech", { "keeper.all" })
end

function Quest:on_progress_made()
  self.save_timer = self.save_timer or self:every(0.4, "save_if_standing")
end

---A game that is continued should not start in mid-air.
function Quest:save_if_standing()
  if assert(self.hero.Character).grounded and not world.state.travelling then
    self:cancel(self.save_timer)
    self.save_timer = nil
    world.emit("save_due")
  end
end

---Lets go of all that outlives a scene, but for the menus, so that the isle is made anew.
function Quest:on_start_over()
  for _, name in ipairs { "hero", "camera", "guide", "quest" } do
    assert(world.find(name)).persistent = false
  end
  world.change(ISLE)
end

return Quest
