-- Shoots at the nearest drone on a timer, with bolts from its pool.

local RANGE = 6

---@class Turret: Script
local Turret = {}

function Turret:on_create()
  self:every(0.25, "shoot")
end

function Turret:shoot()
  local transform = self.entity.Transform
  local nearest = spatial.nearest(transform.position, { tag = "drone", max_distance = RANGE })[1]
  if nearest then
    transform:look_at(nearest.entity.Transform.position:with({ y = transform.position.y }))
    assert(self.entity.Pool):take({ position = transform.position, rotation = transform.rotation })
  end
end

function Turret:on_update()
  if input.pressed("bomb") then
    local center = self.entity.Transform.position
    draw.sphere(center, RANGE, { seconds = 0.2 })
    for _, drone in ipairs(spatial.sphere(center, RANGE, { tag = "drone" })) do
      drone:send("hit", 2)
    end
  end
end

return Turret
