test("a wave follows the last, and every bolt goes back to the pool", function(t)
  local pool = assert(world.find("turret").Pool)
  t:wait(function()
    return pool.left < pool.size
  end)
  t:equal(#world.tagged("drone"), 6)
  t:wait(function()
    return world.state.wave == 2
  end)
  assert(world.state.score >= 40)
  t:step(10)
  t:equal(pool.left, pool.size)
end)

test("a bomb takes only the drones in range", function(t)
  local drone = asset("assets/drone.scene")
  local near = world.spawn(drone, { position = vec3(3, 0.8, 0) })
  local far = world.spawn(drone, { position = vec3(9, 0.8, 0) })
  t:press("bomb")
  t:step()
  assert(far.valid and not near.valid)
  t:equal(world.state.score, 10)
end)

test("a tween follows slow motion and a pause", function(t)
  local options = { position = vec3(12, 0.8, 0), props = { seconds = 12 } }
  local drone = world.spawn(asset("assets/drone.scene"), options).Transform
  local function speed()
    t:step(2)
    local from = drone.position.x
    t:step(30)
    return 2 * (from - drone.position.x)
  end
  t:near(speed(), 1)
  t:hold("slow")
  t:near(speed(), 0.25)
  t:press("pause")
  t:near(speed(), 0)
  t:press("pause")
  t:near(speed(), 0.25)
end)
