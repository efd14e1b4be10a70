local Pilot = require("tests.pilot")
local jump_to = require("tests.jump_to")

---@param gate string
---@return boolean
local function is_open(gate)
  return not assert(assert(world.find(gate)):find("gate/barrier")).active
end

test("a jump is higher for a button that is held", function(t)
  local pilot = Pilot.play(t)
  local function height_for(ticks)
    pilot:pause(20)
    local ground, top = pilot:position().y, 0
    for tick = 1, 40 do
      pilot.keys:button("jump", tick <= ticks)
      t:step()
      top = math.max(top, pilot:position().y - ground)
    end
    return top
  end
  t:near(height_for(30), 1.5, 0.1)
  t:near(height_for(1), 0.8, 0.15)
end)

test("the keeper tells the story once", function(t)
  local pilot = Pilot.play(t)
  local line = assert(assert(world.find("line")).Text)
  t:equal(line.key, "keeper.ahoy")
  pilot:follow { { 0, 28 } }
  t:equal(line.key, "keeper.storm")
  t:step(900)
  t:equal(line.key, "keeper.mote")
  pilot:follow { { 0, 34 }, { 0, 28 } }
  t:equal(line.key, "keeper.more")
end)

test("a wrong stone has the verse sung again", function(t)
  local pilot = jump_to(t, vec3(23, 4.5, 6))
  local song = assert(world.find("song")):script("song") --[[@as Song]]
  t:wait(function()
    return song.phase == "listening"
  end)
  local length = song.length
  pilot:strike(assert(world.find("singer_" .. song.tune[1] % 5 + 1)).Transform.position, 1.8)
  t:equal({ song.phase, song.length }, { "singing", length })
end)

test("a wisp that is left waiting goes back to its start", function(t)
  local pilot = jump_to(t, vec3(0, 2.5, -30))
  local wisp = assert(world.find("wisp")):script("wisp") --[[@as Wisp]]
  t:equal(wisp.stop, 2)
  jump_to(t, vec3(4, 1.5, -36), pilot)
  t:step(240)
  t:equal(wisp.stop, 1)
end)

test("the court's gate closes before a hero who leaves its plate can reach it", function(t)
  local pilot = jump_to(t, vec3(0, 2, -56))
  assert(is_open("court_gate"))
  for _ = 1, 40 do
    pilot:head_for(vec3(4, 0, -62))
    t:step(3)
  end
  assert(not is_open("court_gate") and pilot:position().z > -60)
end)

test("the vault closes when its time is up, but not on the hero", function(t)
  local pilot = jump_to(t, vec3(-8, 2, -54))
  for _, guard in ipairs(world.tagged("guard")) do
    guard:destroy()
  end
  jump_to(t, vec3(10, 2, -70), pilot)
  t:step(900)
  assert(is_open("vault_gate"))
  pilot:follow { { 12, -70 } }
  t:step(30)
  assert(not is_open("vault_gate"))
end)

test("the lamp has no stair, and stays dark, until every shard is found", function(t)
  local pilot = jump_to(t, vec3(7, 23.2, -10.4))
  pilot:strike(vec3(7, 0, -13), 2.2)
  assert(not world.state.finished and not assert(world.find("stair")).active)
end)
