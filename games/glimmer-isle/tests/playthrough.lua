local Pilot = require("tests.pilot")
local route = require("tests.route")
local view = require("tests.view")

test("it plays from the title to the ending, with the camera never in the ground", function(t)
  local pilot = Pilot.play(t)
  pilot.each_tick = view.checker(pilot)
  for _, leg in ipairs(route.LEGS) do
    route[leg[1]](pilot)
    t:equal(world.state.found, leg[2], "shards after " .. leg[1])
  end
  t:heard("assets/sounds/crack.wav")
  t:heard("assets/sounds/kindle.wav")
  assert(world.state.seconds > 200)

  local events = os.getenv("GLIMMER_TOUR") -- See art/record_tour.py.
  if events then
    pilot.keys:write(events)
  end
end)
