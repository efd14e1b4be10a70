local Pilot = require("tests.pilot")

local STONES = { { -41.5, 11 }, { -45.2, 12.2 }, { -48.9, 12.4 } }

---@param t Test
---@param pilot Pilot
local function cave(t, pilot)
  pilot:follow { { 0, 26 }, { 3, 19 }, { 3, 12 }, { 1, 6 } }
  pilot:go_through_doorway()
  t:equal(world.scene, asset("assets/cave.scene"))
  pilot:follow { { 0, 5 }, { 0, -2.6 }, { -8, -6.5 }, { -15, -8.5 }, { -18, -13 } }
  pilot:follow { { -15, -8.5 }, { -8, -6 }, { -4, 1 }, { 0, 5 }, { 0, 14 } }
  pilot:go_through_doorway()
end

---@param t Test
---@param pilot Pilot
local function sky_rock(t, pilot)
  pilot:follow { { 3, 12 }, { 12, 14 }, { 23, 6 }, { 19, -3 }, { 13, -7 }, { 7, -8.5 } }
  pilot:follow { { -1, -9 }, { -9, -11 } }
  pilot:follow({ { -14, -12 }, { -16.5, -14.5 }, { -20, -14 } }, true)
  local ferry = assert(world.find("ferry")).Transform
  local function wait_for_ferry(stop)
    t:wait(function()
      return ferry.world_position:distance(stop) < 0.2
    end, 1200)
  end
  wait_for_ferry(vec3(-20, 7.9, -11.4))
  pilot:follow { { -20, -11.2 } }
  wait_for_ferry(vec3(-19, 10.4, -4.5))
  pilot:follow { { -18.5, -0.8 }, { -20, 3.5 } }
end

---@param pilot Pilot
local function islet(pilot)
  pilot:follow { { -25, 7 }, { -36, 10 } }
  pilot:follow(STONES, true)
  pilot:follow { { -56, 14 } }
  pilot:follow({ STONES[3], STONES[2], STONES[1] }, true)
end

---@param t Test
---@param pilot Pilot
local function jetty(t, pilot)
  pilot:follow { { -36, 10 }, { -25, 7 }, { -14, 15 }, { -6, 14 }, { 3, 19 }, { 0, 26 } }
  pilot:follow { { -2, 30 }, { -7, 31 }, { -7, 35.6 } }
  t:press("attack")
  t:step(35)
  t:heard("assets/sounds/crack.wav")
  pilot:follow { { -7, 44 } }
end

test("it can be played from the title screen to the last shard", function(t)
  local pilot = Pilot.play(t)
  cave(t, pilot)
  t:equal(world.state.found, 3)
  sky_rock(t, pilot)
  islet(pilot)
  jetty(t, pilot)
  t:equal(world.state.found, world.state.total)
  t:wait(function()
    return assert(world.find("finished")).active
  end)
  t:heard("assets/sounds/fanfare.wav")
end)
