test("each exhibit turns as fast as the table says", function(t)
  t:step(60)
  for name, degrees in pairs({ vase = 20, gem = -45, reed = 30 }) do
    local angle = math.rad(degrees)
    t:near(
      world.find(name).Transform.right,
      vec3(math.cos(angle), 0, -math.sin(angle)),
      0.001,
      name
    )
  end
end)

test("the vase has the collider that its sidecar asks for", function(t)
  t:step()
  local hit = assert(physics.raycast(vec3(-1.7, 1.3, 3), vec3(-1.7, 1.3, 0)))
  t:equal(hit.entity.name, "Vase")
end)

test("the hum loops past the end of its file", function(t)
  t:step(60)
  assert(t:loudness(30) > -30)
end)
