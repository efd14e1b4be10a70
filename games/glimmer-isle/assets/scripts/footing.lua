-- Remembers where the hero last stood safely, and puts them back there after a fall.

local layers = require("assets.scripts.layers")

local WADING_DEPTH, DRY = -1.1, 0.3 -- Heights.
local UP = vec3(0, 0.5, 0)
-- Safe ground goes on this far each way.
local ROOM = { vec3(0.8, 0, 0), vec3(-0.8, 0, 0), vec3(0, 0, 0.8), vec3(0, 0, -0.8) }

---@class Footing: Script
---@field splash Asset
---@field shore vec3 Where the hero came into this scene.
---@field safe vec3
---@field unproven? boolean The hero has been put back, and has not stood there yet.
local Footing = {
  props = { splash = asset("assets/sounds/splash.wav") },
}

function Footing:on_create()
  self:on_arrive(self.entity.Transform.position)
  self:every(0.08, "look_down")
end

---@param position vec3
function Footing:on_arrive(position)
  self.shore, self.safe = position, position
end

function Footing:look_down()
  local position = self.entity.Transform.position
  if position.y < WADING_DEPTH then
    audio.play(self.splash)
    self:put_back()
  elseif position.y > DRY and assert(self.entity.Character).grounded then
    self.unproven = false
    if position:distance(self.safe) > 0.5 then
      self.safe = self:safe_place_at(position) or self.safe
    end
  end
end

---@param point vec3
---@return Entity? ground Unless it may move away, or is one step of a course.
function Footing:firm_ground_at(point)
  local hit =
    physics.raycast(point + UP, point - UP, { ignore = self.entity, mask = layers.SCENERY })
  local firm = hit and hit.normal.y > 0.75 and not hit.entity.RigidBody
  return hit and firm and not hit.entity:has_tag("perch") and hit.entity or nil
end

---@param position vec3
---@return vec3?
function Footing:safe_place_at(position)
  local ground = self:firm_ground_at(position)
  if not ground then
    return nil
  elseif ground:has_tag("haven") then
    return ground.Transform.world_position:with { y = position.y }
  end
  for _, aside in ipairs(ROOM) do
    if not self:firm_ground_at(position + aside) then
      return nil
    end
  end
  return position
end

---@param height number
function Footing:on_fell_past(height)
  if self.safe.y > height + 1 then
    self:put_back()
  end
end

function Footing:put_back()
  if self.unproven then -- That place no longer bears the hero.
    self.safe = self.shore
  end
  self.unproven = true
  self.entity:send("put_at", self.safe)
end

return Footing
