local Pilot = require("tests.pilot")
local jump_to = require("tests.jump_to")
local view = require("tests.view")

---At each place the hero runs and jumps while the mouse is flung about, from the lowest pitch to
---the highest.
---@param t Test
---@param places vec3[]
local function fling_the_camera_at(t, places)
  local pilot = Pilot.play(t)
  local check = view.checker(pilot)
  for _, place in ipairs(places) do
    jump_to(t, place, pilot)
    for tick = 0, 119 do
      t:move("look", vec2(tick % 10 == 0 and 700 or 25, tick % 40 < 30 and -600 or 600))
      pilot.keys:move(0, tick > 60 and -1 or 0)
      pilot.keys:button("jump", tick > 90)
      t:step()
      check()
    end
    pilot.keys:button("jump", false)
  end
end

test("the camera stays out of slopes, walls and the sea", function(t)
  fling_the_camera_at(t, {
    vec3(5, 9, -1.5), -- The steep side of the hill.
    vec3(1, 4, 2.6), -- The cave's mouth.
    vec3(30, 4, 6), -- The bank below the singing stones.
    vec3(-21, 5, -21), -- The bank in the wood.
    vec3(-9.2, 2, -75.2), -- A corner of the keep.
    vec3(-3, 0.5, 43), -- The shallows.
    vec3(36.8, 2, 47), -- Below the wreck's rigging.
  })
end)

test("the camera stays within the cave", function(t)
  t:load("assets/cave.scene")
  fling_the_camera_at(t, {
    vec3(-2.2, 1.2, 11), -- The passage.
    vec3(0, 0.5, 0), -- The pool.
    vec3(10.5, 1.5, -5), -- The hall's wall.
    vec3(14.5, 2, -38), -- The flag in the lake.
    vec3(-17, 4, -11.6), -- Just below the grotto's roof.
  })
end)

test("the ending's camera meets nothing, from whichever side the lamp is struck", function(t)
  for _, side in ipairs { vec3(-2.6, 0, 0), vec3(-0.1, 0, -2.6), vec3(0.1, 0, -2.6) } do
    t:load()
    local lamp = vec3(7, 23.2, -13)
    local pilot = jump_to(t, lamp + side)
    pilot.each_tick = view.checker(pilot)
    world.state.found = world.state.total
    pilot:strike(lamp, 2.2)
    pilot:wait_until("for the last page", function()
      return assert(world.find("the_end")).active
    end)
  end
end)
