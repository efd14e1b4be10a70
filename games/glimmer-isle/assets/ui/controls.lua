-- Asks for a press, and says what became of it.

---@class Controls: Script
---@field prompt Entity
local Controls = {
  props = { prompt = prop.entity() },
}

function Controls:on_create()
  self:listen("binding_chosen")
end

---@param key string
---@param action? string
function Controls:say(key, action)
  assert(self.entity:find("box/status")):add("Text", {
    key = key,
    values = { action = { key = action } },
  })
end

function Controls:on_activate()
  self:say("choose")
end

---@param action string
---@param part BindingPart
---@param device DeviceKind
---@param name string Its key in the strings.
function Controls:on_binding_chosen(action, part, device, name)
  input.rebind(action, { part = part, device = device, notify = self.entity })
  assert(self.prompt:find("box/heading")):add("Text", {
    key = "press_" .. device,
    values = { action = { key = name } },
  })
  self.prompt.active = true
end

---@param outcome RebindOutcome
---@param conflict string
function Controls:on_rebind(_, outcome, conflict)
  self.prompt.active = false
  self:say(conflict ~= "" and outcome or "choose", conflict)
end

---@param button Entity
function Controls:on_click(button)
  if button.name == "reset" then
    input.reset_bindings()
    self:say("choose")
  end
end

return Controls
