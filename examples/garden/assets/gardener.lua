-- Keeps the whole garden in one of three slots, and the best bunch in a save of its own, which no
-- load takes back.

local FLOWER = asset("assets/flower.scene")
local SLOTS = 3

---@class Gardener: Script
---@field slot integer
local Gardener = {}

local function best_bunch()
  local records = save.read("records")
  return records and records.best or 0
end

function Gardener:on_create()
  self.slot = 1
  self:show("")
end

function Gardener:on_restore()
  self:show("Loaded")
end

function Gardener:on_update()
  if input.pressed("plant") then
    world.spawn(FLOWER, {
      position = vec3(6 * math.random() - 3, 0, 3 * math.random() - 1.5),
      props = { tint = color(1, math.random(), math.random()) },
    })
  elseif input.pressed("pick") then
    self:pick()
  elseif input.pressed("next_slot") then
    self.slot = self.slot % SLOTS + 1
    self:show("")
  elseif input.pressed("save") then
    local _, why_not = save.snapshot(self.slot)
    self:show(why_not or "Saved")
  elseif input.pressed("load") then
    local _, why_not = save.restore(self.slot)
    self:show(why_not or "")
  end
end

function Gardener:pick()
  local flowers = world.tagged("flower")
  for _, flower in ipairs(flowers) do
    flower:destroy()
  end
  local _, why_not = save.write("records", { best = math.max(#flowers, best_bunch()) })
  self:show(why_not or "")
end

---@param message string
function Gardener:show(message)
  assert(self.entity.Text).values = { slot = self.slot, best = best_bunch(), message = message }
end

return Gardener
