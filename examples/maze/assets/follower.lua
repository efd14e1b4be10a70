-- Shows by its colour how its agent is getting on.

local COLORS = {
  idle = color(0.5, 0.5, 0.5),
  moving = color(0.2, 0.5, 1),
  jumping = color(0.8, 0.2, 1),
  arrived = color(0.2, 0.9, 0.3),
  unreachable = color(1, 0.1, 0.1),
}

---@class Follower: Script
local Follower = {}

function Follower:on_update()
  assert(assert(self.entity:find("body")).Shape).color = COLORS[assert(self.entity.NavAgent).status]
end

function Follower:on_nav_jump()
  world.state.jumps = (world.state.jumps or 0) + 1
end

return Follower
