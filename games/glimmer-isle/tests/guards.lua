local jump_to = require("tests.jump_to")

-- The first guard patrols the corridor between these, which has a wall on its north side.
local WEST_END, EAST_END = vec3(-8, 1.4, -62), vec3(0, 1.4, -62)
local COURT = vec3(4, 1.4, -57)

---@return Entity
local function lone_guard()
  local guards = world.tagged("guard")
  local first = assert(assert(world.find("guard_1")):find("guard"))
  for _, guard in ipairs(guards) do
    if guard ~= first then
      guard:destroy()
    end
  end
  return first
end

---@param t Test
---@param guard Entity
---@param point vec3
local function wait_until_at(t, guard, point)
  t:wait(function()
    return guard.Transform.world_position:distance(point) < 0.5
  end, 900)
end

test("a guard walks its patrol, there and back", function(t)
  jump_to(t, COURT + vec3(0, 0.6, 3))
  local guard = lone_guard()
  for _, point in ipairs { EAST_END, WEST_END, EAST_END } do
    wait_until_at(t, guard, point)
  end
end)

test("a guard chases a hero whom it has seen round a wall, and then goes back", function(t)
  local pilot = jump_to(t, vec3(3, 2, -62))
  local guard = lone_guard()
  t:wait(function()
    return assert(guard.NavAgent).target and guard.Transform.world_position.x > -1
  end)
  pilot.hero.Transform:teleport(vec3(-2, 1.5, -66))
  t:wait(function()
    return pilot.body.velocity:with({ y = 0 }):length() > 5
  end, 300)
  assert(guard.Transform.world_position.z < -64)

  pilot.hero.Transform:teleport(COURT + vec3(0, 0.2, 3))
  wait_until_at(t, guard, WEST_END)
end)

test("guards have a way into the court only while its gate is open", function(t)
  jump_to(t, COURT + vec3(0, 0.6, 3))
  assert(not assert(nav.path(WEST_END, COURT)).complete)
  world.emit("plate_pressed", "court", 5)
  assert(assert(nav.path(WEST_END, COURT)).complete)
end)

test("a guard runs at the hero and knocks them back, until a blow turns it over", function(t)
  local pilot = jump_to(t, vec3(4, 2, -62))
  t:wait(function()
    return pilot.body.velocity:length() > 7
  end, 900)
  t:heard("assets/sounds/thump.wav")
  local guards = world.tagged("guard")
  table.sort(guards, function(a, b)
    local position = pilot:position()
    return a.Transform.world_position:distance(position)
      < b.Transform.world_position:distance(position)
  end)
  local guard = guards[1]
  pilot:repeat_until("to hit it", function()
    pilot:head_for(guard.Transform.world_position)
    pilot.keys:button("attack", not pilot.keys.down["key/f"])
    return assert(guard.children[1].Animator).state == "tumble"
  end)
end)
