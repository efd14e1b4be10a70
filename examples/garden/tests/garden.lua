---@param t Test
---@param ... string
local function press(t, ...)
  for _, action in ipairs({ ... }) do
    t:press(action)
    t:step(2)
  end
end

local function status()
  return world.find("status").Text.values
end

test("a later run gets the garden back, as far as it had grown", function(t)
  press(t, "plant", "plant")
  t:step(116)
  press(t, "save")
  local planted = world.tagged("flower")[5].Transform.position

  t:load("assets/main.scene")
  press(t, "load")
  local flowers = world.tagged("flower")
  t:equal(#flowers, 5)
  t:near(flowers[5].Transform.position, planted)
  local rose = flowers[1]:script("flower") --[[@as Flower]]
  t:near(rose.growth, 0.5, 0.02)
  t:equal(status().message, "Loaded")
end)

test("loading brings picked flowers back, and leaves the record", function(t)
  press(t, "save", "plant", "pick")
  t:equal(#world.tagged("flower"), 0)
  press(t, "load")
  t:equal(#world.tagged("flower"), 3)
  t:equal(status().best, 4)
  t:equal(save.list(), { "1", "records" })
end)

test("an empty slot gives a message, and changes nothing", function(t)
  press(t, "save", "plant", "next_slot", "load")
  t:equal(#world.tagged("flower"), 4)
  assert(status().message ~= "" and status().message ~= "Loaded")
end)
