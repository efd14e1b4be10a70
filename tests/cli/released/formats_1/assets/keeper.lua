-- With no save, it makes the player's files. With one, it prints what they and the project hold.
local Keeper = { props = { lamp = prop.entity() } }

function Keeper:on_start()
  if not save.read("scores") then
    settings.set("volume", 0.5)
    save.write("scores", { best = 12 })
    input.rebind("jump", { device = "keys" })
  end
  self:after(1, "report")
end

function Keeper:report()
  local light = self.lamp.Light
  print(settings.get("volume", 1), save.read("scores").best, audio.bus("chimes").volume)
  print(light.intensity, light.range, self.entity.Collider.layer, self.jumped)
end

function Keeper:on_update()
  self.jumped = self.jumped or input.pressed("jump")
end

return Keeper
