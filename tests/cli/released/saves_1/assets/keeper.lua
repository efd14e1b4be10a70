-- With no saves, it makes the two that are in user/. With them, it says what they hold.

local KINDS = { bear = { name = "bear" } }

local Keeper = { props = { lives = 1 } }

function Keeper:on_start()
  local data = save.read("data")
  if data then
    print("data", data.best, data.at, data.kind.name)
    assert(save.restore("world"))
    return
  end
  self.lives, self.kind, self.light = 3, KINDS.bear, self.entity.Light
  self.coin = world.spawn(asset("assets/coin.scene"), { position = vec3(5, 0, 0) })
  self.doomed = world.find("doomed")
  self.doomed:destroy()
  self.light.intensity = 9
  world.state.score = 7
  self:after(0.25, "ring", "after")
  self:sequence { { wait = 0.5 }, { call = "ring", "sequence" } }
  self:tween(self.coin, "Transform.scale", vec3(2, 2, 2), 1, { done = "ring" })
  assert(save.write("data", { best = 12, at = vec3(1, 2, 3), kind = KINDS.bear }))
  assert(save.snapshot("world"))
end

function Keeper:on_restore()
  local x = math.floor(self.coin.Transform.position.x)
  local lit, is_there = self.light.intensity, self.doomed.valid
  print("restored", self.lives, self.kind.name, self.coin.name, x, lit, is_there, world.state.score)
end

function Keeper:ring(what)
  print("rang", what or "tween")
end

return Keeper
