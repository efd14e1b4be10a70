-- Announces each place as the hero enters it, with a hint for as long as it has a shard left.

local CAVE = assets.lazy("assets/cave.scene")

---@class Places: Script
---@field hero Entity
---@field spheres { name: string, inside: boolean, centre: vec3, radius: number }[]
---@field prizes table<string, string> The place of each shard.
local Places = {
  props = { hero = prop.entity() },
}

function Places:on_create()
  self.spheres = assets.read(asset("assets/places.json"))
  self.prizes = {}
  for _, shard in ipairs(assets.read(asset("assets/shards.json"))) do
    self.prizes[shard.name] = shard.place
  end
  self:every(0.3, "look_round")
end

function Places:look_round()
  if not world.state.started_at or world.state.travelling then
    return
  end
  local feet, inside = self.hero.Transform.position, world.scene == CAVE
  for _, sphere in ipairs(self.spheres) do
    if sphere.inside == inside and feet:distance(sphere.centre) < sphere.radius then
      if sphere.name ~= world.state.place then
        world.state.place = sphere.name
        world.emit("place_entered", sphere.name, self:hint_for(sphere.name))
      end
      return
    end
  end
end

---@param place string
---@return string? key In the strings.
function Places:hint_for(place)
  if place == "lighthouse" and not world.state.finished then
    return world.state.found == world.state.total and "hint.stair" or "hint.lighthouse"
  end
  for shard, its_place in pairs(self.prizes) do
    if its_place == place and not world.state.taken[shard] then
      return "hint." .. place
    end
  end
end

return Places
