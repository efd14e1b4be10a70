-- Draws the sword, swings it, and puts it away again. The clips' events say when. Each node in
-- the layer "target" that is within reach gets `on_hit(direction)`.

local layers = require("assets.scripts.layers")

local SWEEP, AHEAD = { radius = 0.8 }, 0.65 -- The sphere that a swing reaches. Metres.
local STOW_AFTER = 2.5 -- Seconds.

---@class Swordplay: Script
---@field sword Entity
---@field swish Asset
---@field stow_timer? integer
local Swordplay = {
  props = { sword = prop.entity(), swish = asset("assets/sounds/swish.wav") },
}

function Swordplay:on_update()
  if input.pressed("attack") then
    assert(self.entity.Animator):set("swing")
    if self.stow_timer then
      self:cancel(self.stow_timer)
    end
    self.stow_timer = self:after(STOW_AFTER, "stow")
  end
end

function Swordplay:stow()
  assert(self.entity.Animator):set("stow")
end

---@param name string
function Swordplay:on_animation_event(name)
  if name == "draw" then
    assert(self.sword.Attachment).joint = "grip"
    audio.play(self.swish, { pitch = 0.9 + 0.2 * math.random() })
  elseif name == "strike" then
    self:strike()
  elseif name == "stow" then
    assert(self.sword.Attachment).joint = "sheath"
  end
end

function Swordplay:strike()
  local transform = self.entity.Transform
  local centre = transform.world_position + transform.forward * AHEAD + vec3(0, 0.5, 0)
  for _, target in ipairs(physics.overlap(SWEEP, centre, { mask = layers.TARGETS })) do
    target:send("hit", transform.forward)
  end
end

return Swordplay
