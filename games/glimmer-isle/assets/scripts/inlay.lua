-- The arrows in the keep's floor, which shine while the vault is open and lead the mote there.

---@class Inlay: Script
local Inlay = {}

function Inlay:on_create()
  self:listen("gate_moved")
end

---@param name string
---@param open boolean
function Inlay:on_gate_moved(name, open)
  if name == "vault" then
    self:tween(self.entity, "Model.glow", open and 3 or 0, 0.3)
    local shard = open and not world.state.taken.vault_shard and world.find("vault_shard")
    world.state.lure = shard and shard.Transform.world_position or nil
  end
end

function Inlay:on_disable()
  world.state.lure = nil
end

return Inlay
