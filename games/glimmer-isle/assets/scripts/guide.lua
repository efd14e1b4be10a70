-- A mote that floats beside the hero, on the side where the nearest shard is.

---@class Guide: Script
---@field hero Entity
local Guide = {
  props = { hero = prop.entity() },
}

---@param dt number
function Guide:on_late_update(dt)
  local chest = self.hero.Transform.position + vec3(0, 1.2, 0)
  local nearest = spatial.nearest(chest, { tag = "shard" })[1]
  if not nearest then
    self.entity.active = false
    return
  end
  local towards = (nearest.point - chest):normalized() * math.min(nearest.distance, 2.2)
  local bob = vec3(0, 0.9 + 0.1 * math.sin(4 * time.now), 0)
  local transform = self.entity.Transform
  transform.position = transform.position:lerp(chest + towards + bob, 8 * dt)
end

return Guide
