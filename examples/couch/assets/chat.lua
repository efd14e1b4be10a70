-- Adds what is typed in the field to the list.

---@class Chat: Script
---@field field Entity
---@field list Entity
---@field line Asset
local Chat = {
  props = { field = prop.entity(), list = prop.entity(), line = asset("assets/line.scene") },
}

function Chat:on_update()
  if input.pressed("talk") then
    ui.focus = self.field
  end
end

function Chat:on_submit()
  local field = assert(self.field.TextField)
  if field.value ~= "" then
    local line = world.spawn(self.line, { parent = self.list })
    assert(line.Text).values = { message = field.value }
    ui.reveal(line)
  end
  field.value = ""
  ui.focus = nil
end

return Chat
