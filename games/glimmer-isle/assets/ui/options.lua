-- Each slider and toggle is the setting of the same name.

local SLIDERS = {
  volume = { "master" },
  music = { "music" },
  effects = { "effects", "jingles", "weather" },
}
local TOGGLES = { rumble = true, fullscreen = false }
local NEXT_LANGUAGE = { en = "zh", zh = "en" }

---@class Options: Script
---@field loudest table<string, number> Each bus's volume, as the mixer has it.
local Options = {}

---The player may have edited the file.
---@generic T
---@param name string
---@param default T
---@return T
local function setting(name, default)
  local value = settings.get(name)
  if type(value) == type(default) then
    return value
  end
  return default
end

function Options:on_create()
  self.loudest = {}
  for _, buses in pairs(SLIDERS) do
    for _, bus in ipairs(buses) do
      self.loudest[bus] = audio.bus(bus).volume
    end
  end
  self:on_restore()
end

---A save has the widgets as they were then, and the settings may have changed since.
function Options:on_restore()
  for name in pairs(SLIDERS) do
    local widget = assert(self.entity:find("box/" .. name))
    assert(widget.Slider).value = math.clamp(setting(name, 100), 0, 100)
    self:apply(widget)
  end
  for name, default in pairs(TOGGLES) do
    assert(assert(self.entity:find("box/" .. name)).Toggle).on = setting(name, default)
  end
  if setting("fullscreen", false) then
    display.set_fullscreen(true)
  end
  ui.language = setting("language", "en")
end

---@param widget Entity
function Options:apply(widget)
  if widget.Slider then
    for _, bus in ipairs(SLIDERS[widget.name]) do
      -- The square is near enough to how loudness is heard.
      audio.bus(bus).volume = self.loudest[bus] * (widget.Slider.value / 100) ^ 2
    end
  elseif widget.name == "fullscreen" then
    display.set_fullscreen(assert(widget.Toggle).on)
  elseif assert(widget.Toggle).on then
    input.rumble()
  end
end

---@param widget Entity
function Options:on_change(widget)
  settings.set(widget.name, widget.Slider and widget.Slider.value or assert(widget.Toggle).on)
  self:apply(widget)
end

---@param button Entity
function Options:on_click(button)
  if button.name == "language" then
    ui.language = NEXT_LANGUAGE[ui.language] or "en"
    settings.set("language", ui.language)
  end
end

return Options
