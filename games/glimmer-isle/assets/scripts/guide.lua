-- A mote that floats beside the hero, on the side where the way goes on.

local CAVE = assets.lazy("assets/cave.scene")
local ON_TRAIL = 8 -- Metres from one of its points.

---@class Trail A row of shards.json or landmarks.json.
---@field name string
---@field place? string
---@field inside? boolean Whether it is in the cave.
---@field trail vec3[]

---@class Guide: Script
---@field hero Entity
---@field shards Trail[]
---@field landmarks table<string, Trail>
---@field goal? vec3
local Guide = {
  props = { hero = prop.entity() },
}

function Guide:on_create()
  self.shards = assets.read(asset("assets/shards.json"))
  self.landmarks = {}
  for _, landmark in ipairs(assets.read(asset("assets/landmarks.json"))) do
    self.landmarks[landmark.name] = landmark
  end
  self:every(0.25, "think")
end

---A shard of the place that the hero is in, or else the first that is left.
---@return Trail
function Guide:choose()
  local inside = world.scene == CAVE
  local first
  for _, shard in ipairs(self.shards) do
    if not world.state.taken[shard.name] and shard.inside == inside then
      if shard.place == world.state.place and not inside then
        return shard
      end
      first = first or shard
    end
  end
  local all_found = world.state.found == world.state.total
  return first or self.landmarks[inside and "way_out" or all_found and "lamp" or "mouth"]
end

---Heads for the point after the nearest one, or from afar, for the trail's start.
function Guide:think()
  self.entity.active = not world.state.finished
  local trail = self:choose().trail
  local feet = self.hero.Transform.position
  local nearest, least = 0, ON_TRAIL
  for number, point in ipairs(trail) do
    local distance = feet:distance(point)
    if distance < least and point.y < feet.y + 2.5 then
      nearest, least = number, distance
    end
  end
  self.goal = world.state.lure or trail[math.min(nearest + 1, #trail)]
end

---@param dt number
function Guide:on_late_update(dt)
  local chest = self.hero.Transform.position + vec3(0, 1.2, 0)
  local way = self.goal and self.goal - self.hero.Transform.position or vec3()
  local towards = way:normalized() * math.min(way:length(), 2.6)
  local bob = vec3(0, 0.7 + 0.1 * math.sin(4 * time.now), 0)
  local transform = self.entity.Transform
  transform.position = transform.position:lerp(chest + towards + bob, 8 * dt)
end

return Guide
