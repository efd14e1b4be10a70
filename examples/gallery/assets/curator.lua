-- Turns the exhibits as the table says. It reads the table each tick, so a save shows at once.

---@class Exhibit
---@field exhibit string The name of its node.
---@field degrees_a_second number
---@field bob number Metres.
---@field caption string

---@class Curator: Script
---@field exhibits Asset
local Curator = { props = { exhibits = asset("assets/exhibits.csv") } }

function Curator:on_start()
  for _, row in ipairs(assets.read(self.exhibits)) do
    print(row.caption)
  end
end

---@param dt number
function Curator:on_update(dt)
  ---@type Exhibit[]
  local rows = assets.read(self.exhibits)
  for _, row in ipairs(rows) do
    local transform = assert(world.find(row.exhibit)).Transform
    local turn = quat.yaw_pitch_roll(math.rad(row.degrees_a_second) * dt, 0, 0)
    transform.rotation = turn * transform.rotation
    transform.position = transform.position:with { y = 0.8 + row.bob * (1 + math.sin(time.now)) }
  end
end

return Curator
