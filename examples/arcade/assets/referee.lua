-- Keeps the score and the clock. With `always`, it runs during a pause, and so can end one.

---@class Referee: Script
---@field banner Entity
local Referee = { always = true, props = { banner = prop.entity() } }

function Referee:on_create()
  world.state.wave, world.state.score = 0, 0
  self:listen("wave")
  self:listen("scored")
  self:show()
end

function Referee:on_wave()
  world.state.wave = world.state.wave + 1
  self:show()
end

---@param points integer
function Referee:on_scored(points)
  world.state.score = world.state.score + points
  self:show()
end

function Referee:show()
  assert(self.banner.Text).values = { wave = world.state.wave, score = world.state.score }
end

function Referee:on_update()
  time.scale = input.held("slow") and 0.25 or 1
  if input.pressed("pause") then
    time.paused = not time.paused
  end
end

return Referee
