-- Serves all the widgets below it, and keeps the player's choices for later runs.

---@class Menu: Script
---@field ball Entity
local Menu = { props = { ball = prop.entity() } }

function Menu:on_start()
  self:apply_settings()
end

function Menu:apply_settings()
  local size = settings.get("size", 1)
  self.ball.Transform.scale = vec3(size, size, size)
  assert(assert(self.entity:find("box/size")).Slider).value = size
  ui.language = settings.get("language", "en")
end

---@param slider Entity
function Menu:on_change(slider)
  settings.set("size", assert(slider.Slider).value)
  self:apply_settings()
end

---@param button Entity
function Menu:on_click(button)
  if button.name == "language" then
    settings.set("language", ui.language == "en" and "de" or "en")
    self:apply_settings()
  elseif button.name == "jump" then
    assert(button.Text).key = "waiting"
    input.rebind("jump", { notify = self.entity })
  elseif button.name == "reset" then
    input.reset_bindings()
  end
end

function Menu:on_rebind()
  assert(assert(self.entity:find("box/jump")).Text).key = "jump"
end

return Menu
