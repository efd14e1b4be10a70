-- A mote that floats beside the hero, on the side where the nearest shard is.

local CAVE = assets.lazy("assets/cave.scene")

---@class Guide: Script
---@field hero Entity
---@field shards { name: string, isle: vec3, cave: vec3 }[] Where to head for each, from each scene.
local Guide = {
  props = { hero = prop.entity() },
}

function Guide:on_create()
  self.shards = assets.read(asset("assets/shards.json"))
end

---A far shard is in a cell that is not loaded, or in the other scene, so `spatial` cannot find it.
---@param from vec3
---@return vec3? way
function Guide:way_to_nearest(from)
  local scene = world.scene == CAVE and "cave" or "isle"
  local nearest
  for _, shard in ipairs(self.shards) do
    local way = shard[scene] - from
    if not world.state.taken[shard.name] and (not nearest or way:length() < nearest:length()) then
      nearest = way
    end
  end
  return nearest
end

---@param dt number
function Guide:on_late_update(dt)
  local chest = self.hero.Transform.position + vec3(0, 1.2, 0)
  local way = self:way_to_nearest(chest)
  if not way then
    self.entity.active = false
    return
  end
  local towards = way:normalized() * math.min(way:length(), 2.2)
  local bob = vec3(0, 0.9 + 0.1 * math.sin(4 * time.now), 0)
  local transform = self.entity.Transform
  transform.position = transform.position:lerp(chest + towards + bob, 8 * dt)
end

return Guide
