-- Drops a leaf every tick, and swings the wind.

---@class Tree: Script
local Tree = {}

function Tree:on_update()
  wind.velocity = vec3(math.sin(time.now), 0, 0)
  local position = vec3(8 * math.random() - 4, 5, 6 * math.random() - 3)
  local rotation = quat.yaw_pitch_roll(6 * math.random(), 0.5 * math.random())
  local leaf = assert(assert(self.entity.Pool):take { position = position, rotation = rotation })
  if time.tick % 2 == 1 then
    assert(leaf.Leaf).landing = { Vanish = {} }
  end
end

return Tree
