-- Burns the capsule away and brings it back, with a burst of sparks, and swings the lamp round.

local VIEWS = { "lit", "normals", "overdraw", "lod" }

---@class Host: Script
---@field capsule Entity
---@field lamp Entity
---@field view integer
---@field fullscreen boolean
local Host = {
  props = { capsule = prop.entity(), lamp = prop.entity() },
}

function Host:on_create()
  self.view = 1
  self.fullscreen = false
  self:every(1, "spit")
end

function Host:spit()
  assert(self.capsule.Particles):emit(60)
end

function Host:on_update()
  assert(self.capsule.Materials):set("gone", 0.4 - 0.25 * math.cos(time.now))

  local place = vec3(2.2 * math.sin(0.7 * time.now + 1), 0.9, 1.2 + 0.5 * math.cos(0.7 * time.now))
  self.lamp.Transform.position = place
  draw.sphere(place, 0.2, { color = color(1, 0.6, 0.1) })
  draw.arrow(place, place:with { y = 0 }, { through = true })

  if input.pressed("next_view") then
    self.view = self.view % #VIEWS + 1
    assert(self.entity.Camera).show = VIEWS[self.view]
  end
  if input.pressed("fullscreen") then
    self.fullscreen = not self.fullscreen
    display.set_fullscreen(self.fullscreen)
  end
end

return Host
