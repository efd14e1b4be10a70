local Pilot = require("tests.pilot")
local jump_to = require("tests.jump_to")
local route = require("tests.route")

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
  pilot:follow { { 0, 27 }, { 3, 19 }, { 3, 12 }, { 1, 6 } }
  pilot:go_through_doorway()
  pilot:follow { { 0, 5 }, { 5, -4 } }
  t:step(60)
  local position = pilot:position()
  choose_in_pause_menu(t, "save")

  t:load()
  t:step()
  t:equal(world.state.found, 0)
  pilot = Pilot.play(t) -- Continue is now the first button.
  t:equal(world.scene, asset("assets/cave.scene"))
  t:equal(world.state.found, 1)
  t:near(pilot:position(), position, 0.01)

  pilot:follow { { 4, -14 } }
  choose_in_pause_menu(t, "load")
  pilot:look_round()
  t:near(pilot:position(), position, 0.01)
end)

test("each shard saves the game, and stays taken", function(t)
  local pilot = Pilot.play(t)
  t:equal(save.list(), {})
  route.beach(pilot)

  t:load()
  pilot = Pilot.play(t)
  t:equal(world.state.found, 2)
  assert(pilot:position().z > 38 and pilot:position().y > 0.7, "on the jetty")
  pilot:follow { { -7, 43.8 }, { -7, 31 }, { 0, 27 } }
  t:equal(world.state.found, 2)
  route.wreck(pilot)
  t:equal(world.state.found, 3)
end)

test("a new game starts from nothing, though there is a save", function(t)
  route.beach(Pilot.play(t))
  t:load()
  t:step(2)
  t:click(assert(world.find("play")))
  t:step(2)
  t:equal(world.state.found, 0)
  assert(world.state.started_at)
end)

---Takes the shards as given, and lights the lamp.
---@param t Test
---@return Pilot
local function finish(t)
  local pilot = jump_to(t, vec3(7, 23.2, -10.4))
  world.state.found = world.state.total
  pilot:strike(vec3(7, 0, -13), 2.2)
  t:wait(function()
    return assert(world.find("the_end")).active
  end, 900)
  return pilot
end

---@return boolean
local function is_lit()
  return assert(assert(world.find("beacon")).Light).intensity > 50
end

test("after the ending the isle can be explored, and stays lit", function(t)
  local pilot = finish(t)
  t:click(assert(world.find("explore")))
  assert(not assert(world.find("ending_camera")).active)
  jump_to(t, vec3(1, 4, 6), pilot)
  pilot:go_through_doorway()
  pilot:go_through_doorway()
  assert(is_lit())
end)

test("after the ending the title offers a new game, and the lit isle", function(t)
  finish(t)
  t:click(assert(world.find("to_title")))
  t:step(90)
  assert(assert(world.find("title")).active and not is_lit())
  t:equal(#world.tagged("player"), 1)
  t:click(assert(world.find("play")))
  t:hold("move", vec2(0, 1))
  t:wait(function()
    return world.state.found == 1
  end)

  t:release("move")
  choose_in_pause_menu(t, "load") -- Before that shard has been saved.
  assert(is_lit() and world.state.finished)
  assert(not assert(world.find("ending_camera")).active)
end)
