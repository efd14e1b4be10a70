local Pilot = require("tests.pilot")

---@param t Test
---@param button string
local function choose_in_pause_menu(t, button)
  t:press("pause")
  t:step(2)
  t:click(assert(assert(world.find("pause")):find("box/" .. button)))
  t:step()
end

test("the title screen looks as it did", function(t)
  t:step(30)
  t:screenshot("title")
end)

test("the pause menu stops the world, and its effects", function(t)
  local pilot = Pilot.play(t)
  t:step(120)
  local playing = t:loudness(60)
  t:press("jump")
  t:step(10)
  t:press("pause")
  t:step(2)
  local in_the_air = pilot.hero.Transform.position
  assert(t:loudness(60) < playing)
  t:equal(pilot.hero.Transform.position, in_the_air)
end)

test("a game that was saved goes on from the title screen", function(t)
  local pilot = Pilot.play(t)
  pilot:follow { { 0, 26 }, { 3, 19 }, { 3, 12 }, { 1, 6 } }
  pilot:go_through_doorway()
  pilot:follow { { 0, 5 }, { 0, -2.6 } }
  t:step(60)
  local found, position = world.state.found, pilot.hero.Transform.position
  choose_in_pause_menu(t, "save")

  t:load()
  t:step()
  t:equal(world.state.found, 0)
  t:click(assert(world.find("continue")))
  t:step()
  pilot:look_round()
  t:equal(world.scene, asset("assets/cave.scene"))
  t:equal(world.state.found, found)
  t:near(pilot.hero.Transform.position, position, 0.01)

  pilot:follow { { -8, -6.5 }, { -15, -8.5 }, { -18, -13 } }
  t:equal(world.state.found, found + 1)
  choose_in_pause_menu(t, "load")
  t:equal(world.state.found, found)
end)

test("a shard that was taken before a save stays taken, far from where it was", function(t)
  local pilot = Pilot.play(t)
  pilot:follow { { 0, 26 }, { 3, 19 }, { 12, 14 }, { 23, 6 }, { 19, -3 }, { 13, -7 } }
  local found = world.state.found
  assert(found > 1)
  choose_in_pause_menu(t, "save")
  choose_in_pause_menu(t, "load")
  pilot:look_round()
  pilot:follow { { 19, -3 }, { 23, 6 }, { 12, 14 }, { 3, 19 }, { 0, 26 } }
  t:equal(world.state.found, found)
end)
