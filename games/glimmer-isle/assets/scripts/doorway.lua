-- Leads to another scene, which it preloads while the hero is near. The hero comes back out of it
-- the way that it faces.

-- In metres. Between the two, nothing changes.
local NEAR, FAR = 12, 17
local STEP_OUT = 5

---@class Doorway: Script
---@field hero Entity
---@field to Asset
---@field preloading? boolean
---@field entered? boolean
local Doorway = {
  props = { hero = prop.entity(), to = prop.asset("scene") },
}

function Doorway:on_create()
  if world.state.travelling then
    world.state.travelling = nil
    local transform = self.entity.Transform
    self.hero:send("arrive", transform.position + transform.forward * STEP_OUT, transform.forward)
    world.emit("progress_made")
  end
  self:every(0.1, "look_out")
end

function Doorway:look_out()
  local distance = (self.hero.Transform.position - self.entity.Transform.position):length()
  if distance < NEAR and not self.preloading then
    self.preloading = true
    world.preload(self.to, { owner = self.entity })
  elseif distance > FAR and self.preloading and not self.entered then
    self.preloading = false
    world.remove(self.to)
  end
end

---@param other Entity
function Doorway:on_trigger_enter(other)
  if other == self.hero and not self.entered then
    self.entered = true
    world.state.travelling = true
    world.change(self.to)
  end
end

return Doorway
