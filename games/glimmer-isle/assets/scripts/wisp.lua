-- Darts off through the wood each time that the hero reaches it, and shrinks while it waits. If it
-- goes out, it is back at its start. At the end of its way it gives up a shard.

local FLIGHT, PATIENCE = 0.6, 3.6 -- Seconds.
local PRIZE = "wisp_shard"

---@class Wisp: Script
---@field way vec3[]
---@field flame Entity
---@field chime Asset
---@field shard Asset
---@field stop integer Of its way.
---@field timer? integer
local Wisp = {
  props = {
    way = {},
    flame = prop.entity(),
    chime = asset("assets/sounds/chime.wav"),
    shard = asset("assets/prefabs/shard.scene"),
  },
}

function Wisp:on_create()
  self.stop = 1
  if world.state.taken and world.state.taken[PRIZE] then
    self.entity:destroy()
  end
end

function Wisp:on_destroy()
  world.state.lure = nil
end

---@param other Entity
function Wisp:on_trigger_stay(other)
  local position = self.entity.Transform.world_position
  if not other:has_tag("player") or position:distance(self.way[self.stop]) > 0.1 then
    return
  end
  self:cancel(self.timer)
  if self.stop == #self.way then
    world.spawn(self.shard, { position = position, props = { name = PRIZE } })
    self.entity:destroy()
    return
  end
  audio.play(self.chime, { volume = 0.4, pitch = 2 ^ (self.stop / 6) })
  self:fly_to(self.stop + 1)
  world.state.lure = self.way[self.stop]
  self:tween(self.flame, "Transform.scale", vec3(0.2, 0.2, 0.2), PATIENCE)
  self.timer = self:after(PATIENCE, "go_out")
end

function Wisp:go_out()
  world.state.lure = nil
  world.emit("prompt", "wisp.lost")
  self:fly_to(1)
  self:tween(self.flame, "Transform.scale", vec3(1, 1, 1), FLIGHT)
end

---@param stop integer
function Wisp:fly_to(stop)
  self.stop = stop
  self.flame.Transform.scale = vec3(1, 1, 1)
  local from_start = self.way[stop] - self.way[1]
  self:tween(self.entity, "Transform.position", from_start, FLIGHT, { ease = "out" })
end

return Wisp
