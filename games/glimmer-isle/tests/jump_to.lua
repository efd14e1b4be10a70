-- For tests of one place: starts the game, and puts the hero there.

local Pilot = require("tests.pilot")

---@param t Test
---@param position vec3 A little above the ground.
---@param pilot? Pilot Of a game that is under way.
---@return Pilot
return function(t, position, pilot)
  pilot = pilot or Pilot.play(t)
  pilot.hero.Transform:teleport(position)
  pilot.body.velocity = vec3()
  pilot:pause(15)
  pilot:wait_until("to land", function()
    return pilot.body.grounded
  end)
  return pilot
end
