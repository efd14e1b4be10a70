-- What the creatures have in common.

local roaming = {}

---@param home vec3
---@param radius number
---@return vec3
function roaming.somewhere_near(home, radius)
  local angle = 2 * math.pi * math.random()
  return home + vec3(math.sin(angle), 0, math.cos(angle)) * (radius * math.sqrt(math.random()))
end

---Over the ground.
---@param creature Entity
---@param place vec3
---@return vec3
function roaming.way_to(creature, place)
  return (place - creature.Transform.world_position):with { y = 0 }
end

---@param creature Entity
---@param heading vec3
---@param share number Of the turn that is left.
function roaming.turn(creature, heading, share)
  if heading:length() > 0.01 then
    local transform = creature.Transform
    transform.world_rotation = transform.world_rotation:slerp(quat.look_rotation(heading), share)
  end
end

---Slows it down, unless it is in the air or about to be.
---@param creature Entity
---@param dt number
function roaming.skid(creature, dt)
  local character = assert(creature.Character)
  if character.grounded and character.velocity.y < 1 then
    character.velocity = character.velocity * (1 - 15 * dt)
  end
end

return roaming
