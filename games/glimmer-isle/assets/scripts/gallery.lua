-- Tells a hero who has reached the top of the lighthouse what to do there.

---@class Gallery: Script
local Gallery = {}

---@param other Entity
function Gallery:on_trigger_enter(other)
  if other:has_tag("player") and not world.state.finished then
    world.emit("prompt", "lamp.strike")
  end
end

return Gallery
