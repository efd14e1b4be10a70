-- `helio test .` runs these. A failure leaves a recording, which `helio replay` shows.

test("the player walks where the camera looks", function(t)
  local player = world.tagged("player")[1]
  t:hold("move", vec2(0, 1))
  t:step(60)
  t:near(player.Transform.position, vec3(0, 0, -5), 0.2)
end)

test("a jump is as high as its property says, and comes down again", function(t)
  local player = world.tagged("player")[1]
  local character = assert(player.Character)
  local function landed()
    return character.grounded
  end
  t:wait(landed)
  t:press("jump")
  t:step()
  t:wait(function()
    return character.velocity.y <= 0
  end)
  t:near(player.Transform.position.y, player:script("player").jump_height, 0.1)
  t:wait(landed, 60)
end)
