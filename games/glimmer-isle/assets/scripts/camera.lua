-- Draws the camera in when scenery comes between it and the hero, and lets it back out slowly.

local CLEARANCE = 0.4
local LOWEST = 0.35 -- Above the sea.
local SCENERY = { "default" }

---@class ChaseCamera: Script
---@field reach number The distance that the scene gives the rig.
local ChaseCamera = {}

function ChaseCamera:on_create()
  self.reach = assert(self.entity.CameraRig).distance
end

---@param dt number
function ChaseCamera:on_late_update(dt)
  local camera = assert(self.entity.Camera)
  camera.exposure = math.lerp(camera.exposure, 1, 10 * dt) -- A doorway darkens it.
  local rig = assert(self.entity.CameraRig)
  local hero = assert(rig.target)
  local pivot = hero.Transform.position + rig.offset
  local back = self.entity.Transform.forward * -1

  local room = self.reach
  local hit =
    physics.raycast(pivot, pivot + back * (room + CLEARANCE), { ignore = hero, mask = SCENERY })
  if hit then
    room = hit.distance - CLEARANCE
  end
  if back.y < 0 then
    room = math.min(room, (pivot.y - LOWEST) / -back.y)
  end
  rig.distance = math.max(math.min(room, math.lerp(rig.distance, room, 3 * dt)), 0.6)
end

return ChaseCamera
