-- Builds a spiral staircase into the playground, and saves it:
--
--   helio edit examples/playground --headless --script examples/playground/tools/staircase.lua

editor.open("assets/main.scene")
local stairs = editor.add("Staircase")
editor.set(stairs, "Transform.position", vec3(-12, 0, 12))

local size = vec3(2.4, 0.2, 0.9)
for step = 1, 16 do
  local turn = quat.axis_angle(vec3(0, 1, 0), step * math.pi / 8)
  local node = editor.add("Step " .. step, stairs)
  editor.set(node, "Transform", { position = turn * vec3(1.6, 0.25 * step, 0), rotation = turn })
  editor.set(node, "Shape", { size = size, color = "#c9b79c" })
  editor.set(node, "Collider.size", size)
end
editor.save()
