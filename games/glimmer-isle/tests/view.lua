-- Whether the camera is where it may be, by other measures than camera.lua takes.

local HIGH = 60 -- Metres: above everything.
local CLEARANCE = 0.15 -- More than the near plane reaches.
local GROUND, ROOF = { mask = { "ground" } }, { mask = { "default" } }
local SCENERY, NEAR_PLANE = { mask = { "default", "ground" } }, { radius = CLEARANCE }

local view = {}

---Gives a function that fails unless the camera is above the ground and the sea, below the cave's
---roof, and touching nothing.
---@param pilot Pilot
---@return fun()
function view.checker(pilot)
  local own = assert(world.find("camera")).Transform
  local cave = asset("assets/cave.scene")
  return function()
    if world.state.travelling then -- There is no world.
      return
    end
    local shot = world.state.finished and world.find("ending_camera")
    local eye = (shot and shot.active and shot.Transform or own).world_position
    local function check(holds, fault)
      if not holds then
        error(("in tick %d the camera, at %s, is %s"):format(time.tick, eye, fault))
      end
    end
    local ground = physics.raycast(eye:with { y = HIGH }, eye:with { y = -HIGH }, GROUND)
    check(not ground or eye.y > ground.point.y + CLEARANCE, "in the ground")
    check(eye.y > CLEARANCE, "in the sea")
    if world.scene == cave then
      check(ground and physics.raycast(eye, eye:with { y = HIGH }, ROOF), "outside the cave")
    end
    for _, touched in ipairs(physics.overlap(NEAR_PLANE, eye, SCENERY)) do
      check(touched == pilot.hero, "in " .. touched.uid)
    end
  end
end

return view
