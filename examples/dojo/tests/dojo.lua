---@param name string
local function animator_of(name)
  return assert(world.find(name).Animator)
end

test("walking swings the legs, and chopping leaves them walking", function(t)
  local pupil = animator_of("pupil")
  local function swing()
    return math.abs(pupil:joint("leg.L").rotation.x)
  end
  t:step(10)
  t:near(swing(), 0)
  t:hold("move", vec2(0, 1))
  t:step(30)
  t:press("chop")
  t:step(5)
  t:near(pupil:weight("chop"), 1)
  t:wait(function()
    return swing() > 0.2
  end, 24)
end)

test("a chop from afar misses", function(t)
  t:press("chop")
  t:step(40)
  t:equal(animator_of("gong").state, "still")
end)

test("the clip's event rings the gong, and the master answers", function(t)
  local gong, master = animator_of("gong"), animator_of("master")
  t:hold("move", vec2(0, 1))
  t:step(35)
  t:release("move")
  t:press("chop")
  t:step(25)
  t:equal(gong.state, "still", "before the event at 0.45 s")
  t:step(10)
  t:equal(gong.state, "ring")
  t:equal(master.state, "Chop")
  assert(world.find("disc").Shape.emissive.r > 2)
  t:wait(function()
    return gong.state == "still" and master.state == "Idle"
  end, 120)
end)
