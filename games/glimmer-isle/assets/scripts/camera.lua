-- Keeps the camera out of the scenery and the sea. A ball is swept from the hero to where the
-- camera would be: it is drawn in at once to where that stops, and let back out slowly.
--
-- The rig has no smoothing of its own, which would move its pivot off the swept line. Its target is
-- a node above the hero, which this script lets trail a jump.

local layers = require("assets.scripts.layers")

local BALL = { radius = 0.28 } -- Narrower than the hero, and wider than the near plane.
local LOWEST = 0.5 -- Above the sea.
local REACH = 7 -- In play. The scene gives that of the title screen.
-- `eye` is the pivot's height above the hero's feet. In the keep it clears the walls.
local IN_THE_OPEN, IN_THE_KEEP = { pitch = -0.36, eye = 1.7 }, { pitch = -1.05, eye = 3.75 }
local WAIST = 0.8 -- The pivot is never lower.
local TOO_CLOSE = 0.8 -- To draw the hero.

---@class ChaseCamera: Script
---@field reach number
---@field view { pitch: number, eye: number }
---@field eye number
---@field too_close? boolean
---@field height? number Of the pivot, in the world.
local ChaseCamera = {}

function ChaseCamera:on_create()
  self.reach = assert(self.entity.CameraRig).distance
  self.view, self.eye = IN_THE_OPEN, IN_THE_OPEN.eye
  self:listen("started")
  self:listen("place_entered")
end

function ChaseCamera:on_started()
  self:take(IN_THE_OPEN)
end

---@param place string
function ChaseCamera:on_place_entered(place)
  local view = place == "keep" and IN_THE_KEEP or IN_THE_OPEN
  if view ~= self.view then
    self:take(view)
  end
end

---@param view { pitch: number, eye: number }
function ChaseCamera:take(view)
  self.view = view
  self:tween(self.entity, "CameraRig.pitch", view.pitch, 1.2, { ease = "in_out" })
end

---The hero is suddenly elsewhere, so the picture fades in.
function ChaseCamera:on_cut()
  self.height = nil
  assert(self.entity.Camera).exposure = 0
  self:tween(self.entity, "Camera.exposure", 1, 0.5, { ease = "in" })
end

---@param hero Entity
---@param dt number
---@return vec3
function ChaseCamera:pivot_over(hero, dt)
  local feet = hero.Transform.position
  self.eye = math.lerp(self.eye, self.view.eye, 3 * dt)
  local wanted = feet.y + self.eye
  local height = math.lerp(self.height or wanted, wanted, 10 * dt)
  height = math.clamp(height, feet.y + WAIST, wanted + WAIST)
  local waist, top = feet:with { y = feet.y + WAIST }, feet:with { y = height + 2 * BALL.radius }
  local roof = physics.raycast(waist, top, { ignore = hero, mask = layers.SCENERY })
  self.height = roof and math.max(roof.point.y - 2 * BALL.radius, waist.y) or height
  return feet:with { y = self.height }
end

---@param dt number
function ChaseCamera:on_late_update(dt)
  local rig = assert(self.entity.CameraRig)
  local focus = assert(rig.target)
  local hero = assert(focus.parent)
  local pivot = self:pivot_over(hero, dt)
  focus.Transform.position = vec3(0, pivot.y - hero.Transform.position.y, 0)
  if world.state.started_at then
    self.reach = math.lerp(self.reach, REACH, 2.5 * dt)
  end

  local back = quat.yaw_pitch_roll(rig.yaw, rig.pitch, 0) * vec3(0, 0, 1)
  local options = { ignore = hero, mask = layers.SCENERY }
  local hit = physics.shapecast(BALL, pivot, pivot + back * self.reach, options)
  local room = hit and hit.distance or self.reach
  if back.y < 0 then
    room = math.min(room, math.max(pivot.y - LOWEST, 0) / -back.y)
  end
  rig.distance = math.min(room, math.lerp(rig.distance, room, 3 * dt))
  if self.too_close ~= (rig.distance < TOO_CLOSE) then
    self.too_close = rig.distance < TOO_CLOSE
    for _, path in ipairs { "figure", "figure/sword" } do
      assert(assert(hero:find(path)).Model).visible = not self.too_close
    end
  end
end

return ChaseCamera
