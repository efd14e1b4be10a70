local WEST, EAST = vec3(-2, 0, 0), vec3(2, 0, 0)

local function all_are_east()
  for _, follower in ipairs(world.tagged("follower")) do
    local position = follower.Transform.position
    if position.x < 0 or position.y > 0.1 then
      return false
    end
  end
  return true
end

test("with the gate shut, the crowd crosses the bridge and leaps", function(t)
  t:wait(all_are_east, 3600)
  t:equal(world.state.jumps, 24)
  local over = assert(nav.path(WEST, EAST))
  assert(over.complete and #over.jumps == 1)
  t:near(over.points[over.jumps[1]], vec3(4.8, 2.2, 6.7))
end)

test("with the gate open, it walks through", function(t)
  t:press("gate")
  t:step(30)
  assert(not nav.raycast(WEST, EAST))
  t:near(assert(nav.path(WEST, EAST)).length, 4)
  t:wait(all_are_east, 3600)
  t:equal(world.state.jumps, nil)
end)

test("there is no way back but the gate, and an agent says so", function(t)
  t:step()
  local hit = assert(nav.raycast(EAST, WEST))
  t:near(hit.point, vec3(0.15 + 0.4, 0, 0))
  t:near(hit.normal, vec3(1, 0, 0))
  assert(not assert(nav.path(EAST, WEST)).complete)
  assert(not nav.path(vec3(0, 30, 0), WEST))

  local scout = world.spawn(asset("assets/follower.scene"), { position = EAST })
  local agent = assert(scout.NavAgent)
  agent:go_to(vec3(-4, 0, 0))
  t:wait(function()
    return agent.status == "unreachable"
  end)
  t:near(scout.Transform.position, hit.point, 0.1)
  agent:stop()
  t:equal(agent.status, "idle")
end)

test("a point that is too far off to measure from is refused", function(t)
  t:step()
  local found, why = pcall(nav.path, WEST, vec3(1e9, 0, 0))
  assert(not found and tostring(why):find("over 1,000 km from the origin", 1, true))
end)

test("paths go round the mud", function(t)
  t:step()
  t:near(assert(nav.path(vec3(10, 0, -5.5), vec3(10, 0, 3.5))).length, 2.5 + 6 + 2.5, 0.01)
end)
