-- One row of the controls page: an action, or one direction of it, with its key and its button.

---@class BindingRow: Script
---@field action string
---@field part BindingPart
local Row = {
  props = { action = "", part = prop.enum { "whole", "up", "down", "left", "right" } },
}

---@return string
function Row:name()
  return self.part == "whole" and self.action or self.action .. "." .. self.part
end

function Row:on_create()
  local label, keys, pad = table.unpack(self.entity.children)
  assert(label.Text).key = self:name()
  assert(keys.Text).text = ("{@%s:keys}"):format(self:name())
  assert(pad.Text).text = ("{@%s:pad}"):format(self.action)
  assert(pad.Rect).enabled = self.part == "whole" -- A stick has no parts.
end

---@param button Entity
function Row:on_click(button)
  world.emit("binding_chosen", self.action, self.part, button.name, self:name())
end

return Row
