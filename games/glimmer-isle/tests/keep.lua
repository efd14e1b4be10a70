-- Finds the pilot's way through the Old Keep, from wherever a guard has knocked it.

local COLUMNS, ROWS, CELL_SIZE = 7, 6, 4
local FIRST_CELL = vec3(-8, 1.4, -74) -- The north-west one's middle, as art/ruin.py has it.
local WALLS = { mask = { "default" } }

local keep = {}

---@param cell integer Along the rows, from 0.
---@return vec3
local function middle_of(cell)
  return FIRST_CELL + vec3(cell % COLUMNS, 0, math.floor(cell / COLUMNS)) * CELL_SIZE
end

---@param point vec3
---@return integer
local function cell_at(point)
  local at = (point - FIRST_CELL) / CELL_SIZE
  local column = math.clamp(math.floor(at.x + 0.5), 0, COLUMNS - 1)
  return math.floor(math.clamp(math.floor(at.z + 0.5), 0, ROWS - 1) * COLUMNS + column)
end

---@param goal integer
---@return table<integer, integer> onward For each cell, the next on the way. Gates count as open.
local function ways_to(goal)
  local onward, queue, up = { [goal] = goal }, { goal }, vec3(0, 2.8, 0)
  for _, cell in ipairs(queue) do
    for _, way in ipairs { vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1) } do
      local here = middle_of(cell)
      local other = cell_at(here + way * CELL_SIZE)
      local hit = physics.raycast(here + up, here + way * CELL_SIZE + up, WALLS)
      if not onward[other] and (not hit or hit.entity.name ~= "wall") then
        onward[other] = cell
        table.insert(queue, other)
      end
    end
  end
  return onward
end

---@param pilot Pilot
---@return boolean
local function is_threatened(pilot)
  for _, guard in ipairs(world.tagged("guard")) do
    local upright = assert(guard.children[1].Animator).state ~= "tumble"
    if upright and guard.Transform.world_position:distance(pilot:position()) < 3.2 then
      return true
    end
  end
  return false
end

---@param pilot Pilot
---@param point vec3
---@return boolean
local function can_run_to(pilot, point)
  local up, options = vec3(0, 2, 0), { mask = WALLS.mask, ignore = pilot.hero }
  local from = pilot:position():with { y = point.y }
  return not physics.shapecast({ radius = 0.4 }, from + up, point + up, options)
end

---Swings at the guards that come near, and sidesteps those that lie in the way.
---@param pilot Pilot
---@param goal vec3
---@param give_up? fun(): boolean
---@return boolean arrived
function keep.go_to(pilot, goal, give_up)
  goal = goal:with { y = FIRST_CELL.y }
  local onward, steps, arrived = ways_to(cell_at(goal)), 0, false
  local before = pilot:position()
  pilot:repeat_until(("through the keep to %s"):format(goal), function()
    local cell = cell_at(pilot:position())
    local aim = middle_of(onward[cell])
    for _, further in ipairs { middle_of(onward[onward[cell]]), goal } do
      aim = can_run_to(pilot, further) and further or aim
    end
    steps = steps + 1
    local blocked = pilot:position():distance(before) < 0.05 and steps % 4 == 0
    before = pilot:position()
    pilot.keys:button("jump", blocked or pilot.body.velocity.y > 2)
    pilot.keys:button("attack", steps % 2 == 0 and is_threatened(pilot))
    pilot:head_for(aim)
    arrived = pilot:way_to(goal):length() < 0.6 and pilot.body.grounded
    return arrived or give_up and give_up()
  end)
  pilot.keys:button("jump", false)
  pilot.keys:button("attack", false)
  return arrived
end

return keep
