local Pilot = require("tests.pilot")
local jump_to = require("tests.jump_to")

local SPLASH = "assets/sounds/splash.wav"

---@param pilot Pilot
---@return boolean
local function is_recovering(pilot)
  local hero = pilot.hero:script("hero") --[[@as Hero]]
  return time.now < hero.helpless_until
end

---Waits to be put back, and then for long enough to fall in again.
---@param t Test
---@param pilot Pilot
---@return vec3 where
local function put_back(t, pilot)
  t:wait(function()
    return is_recovering(pilot)
  end, 900)
  pilot.keys:move(0, 0)
  t:heard(SPLASH)
  local where = pilot:position()
  t:step(60)
  assert(pilot.body.grounded and where.y > 0.3, ("put back at %s"):format(where))
  t:near(pilot:position(), where, 0.2)
  return where
end

test("the sea puts a hero who wades out back on shore, all round the isle", function(t)
  local pilot = Pilot.play(t)
  for number = -5, 5 do -- Due north is the keep.
    local outward = vec3(math.sin(0.52 * number), 0, math.cos(0.52 * number))
    jump_to(t, outward * 30 + vec3(0, 6, 0), pilot)
    pilot:repeat_until("to the sea", function()
      pilot:head_for(outward * 100)
      pilot.keys:button("jump", pilot.body.grounded and pilot.keys.tick % 2 == 0)
      return is_recovering(pilot)
    end)
    pilot.keys:button("jump", false)
    put_back(t, pilot)
  end
end)

test("the sea puts back a hero who is dropped into it far from any land", function(t)
  local pilot = Pilot.play(t)
  local shore = pilot:position()
  for _, far in ipairs { vec3(300, 5, 0), vec3(-70, 30, -70), vec3(0, -20, 34) } do
    pilot.hero.Transform:teleport(far)
    t:near(put_back(t, pilot), shore, 0.5)
  end
end)

test("a fall from a stone that crumbles leads back to the islet, or to the last flag", function(t)
  local pilot = jump_to(t, vec3(-56, 2, 14))
  pilot:follow { { -58.5, 15 } }
  pilot:course("stacks", 1, 4)
  assert(put_back(t, pilot):distance(vec3(-56, 1.5, 14)) < 5)
  t:step(60)
  pilot:course("stacks", 1, 7)
  pilot:repeat_until("off the edge", function()
    pilot:head_for(vec3(-100, 0, -8))
    return pilot:position().y < 0
  end)
  t:near(put_back(t, pilot), vec3(-75, 3.2, -1.2), 0.2)
end)

test("if the last safe ground has gone, the second fall leads to the beach", function(t)
  local pilot = jump_to(t, vec3(-75, 3.5, -1.2))
  assert(world.find("stacks_6")).children[1].active = false
  t:wait(function()
    return pilot:position():distance(vec3(0, 0.7, 34)) < 0.5 and pilot.body.grounded
  end, 200)
end)

test("the cave's lake puts the hero back on its shore", function(t)
  t:load("assets/cave.scene")
  local pilot = jump_to(t, vec3(3, 1, -21))
  pilot:repeat_until("into the lake", function()
    pilot:head_for(vec3(0, 0, -33))
    return pilot:position().y < -0.9
  end)
  assert(put_back(t, pilot).z > -26)
end)

test("a fall from the upper sky steps leads back to their flag", function(t)
  local pilot = jump_to(t, vec3(-18.5, 11, -0.4))
  pilot:course("sky", 6, 8)
  pilot:pause(50)
  t:near(pilot:position(), vec3(-18.5, 10.4, -0.4), 0.2)
end)
