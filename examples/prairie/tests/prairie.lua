local HOME, FAR = vec3(8, 0, 12), vec3(8, 0, -150)

---@param uid string
local function has_gem(uid)
  for _, gem in ipairs(world.tagged("gem")) do
    if gem.uid == uid then
      return true
    end
  end
  return false
end

test("cells come and go, and remember a gem that was taken", function(t)
  local hero = world.find("hero")
  assert(has_gem("row_2/middle/gem") and not has_gem("row_12/middle/gem"))
  t:hold("move", vec2(0, 1))
  t:step(75)
  t:release("move")
  assert(not has_gem("row_2/middle/gem"))

  hero.Transform:teleport(FAR)
  t:step(60)
  assert(has_gem("row_12/middle/gem") and not has_gem("row_1/middle/gem"))
  assert(hero.Character.grounded)

  hero.Transform:teleport(HOME)
  t:step(60)
  assert(has_gem("row_1/middle/gem") and not has_gem("row_2/middle/gem"))
end)

test("the hero takes its gems through the door and back", function(t)
  local hero = world.find("hero")
  local state = hero:script("hero") --[[@as Hero]]
  state.gems = 3
  hero.Transform:teleport(vec3(13, 0, 5))
  t:hold("move", vec2(0, 1))
  t:wait(function()
    return world.find("barrel")
  end)
  t:equal(#world.tagged("gem"), 0)
  t:wait(function()
    return world.find("hut")
  end)
  t:equal(#world.tagged("player"), 1)
  t:equal(state.gems, 3)
end)
