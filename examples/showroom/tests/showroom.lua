test("the views come round in turn", function(t)
  local camera = assert(world.find("eye").Camera)
  for _, view in ipairs({ "normals", "overdraw", "lod", "lit" }) do
    t:press("next_view")
    t:step(2)
    t:equal(camera.show, view)
  end
end)

test("the capsule burns away and comes back", function(t)
  local materials = assert(world.find("capsule").Materials)
  local half_a_turn = math.floor(60 * math.pi)
  t:step(half_a_turn)
  t:near(materials.list[1].params.gone, 0.65)
  t:step(half_a_turn)
  t:near(materials.list[1].params.gone, 0.15)
end)
