-- Keeps the open pages as a stack, of which only the top one shows. The game stands still behind
-- the pause menu, and goes on behind the title and the last page. One slot has both the player's
-- saves and the automatic ones.

local SLOT = "adventure"
local CLOSERS = { play = true, resume = true, back = true, explore = true }

---@class Menus: Script
---@field title boolean Whether the game starts with the title screen.
---@field click Asset
---@field open string[] The names of the pages.
local Menus = {
  always = true,
  props = { title = false, click = asset("assets/sounds/clack.wav") },
}

function Menus:on_start()
  self.open = { self.title and "title" or nil }
  self:listen("restore_failed")
  self:listen("save_due")
  self:listen("ended")
  self:on_restore()
end

function Menus:on_restore()
  self:offer_save()
  self:show()
end

function Menus:offer_save()
  local has_save = save.list()[1] == SLOT
  assert(self.entity:find("title/box/title_buttons/continue")).active = has_save
  assert(self.entity:find("pause/box/load")):add("Rect", { enabled = has_save })
  local play = assert(self.entity:find("title/box/title_buttons/play"))
  assert(play.Text).key = has_save and "new_game" or "play"
end

---No page may be open, or the save would have it so.
function Menus:on_save_due()
  if self.open[1] then
    return
  end
  local saved, why_not = save.snapshot(SLOT)
  if saved then
    self:offer_save()
  else
    print(why_not)
  end
  world.emit("notice", saved and "saved" or "not_saved")
end

function Menus:load_game()
  self:pop()
  local found, why_not = save.restore(SLOT)
  if not found then
    print(why_not)
    self:on_restore_failed()
  end
end

function Menus:on_restore_failed()
  world.emit("notice", "not_loaded")
end

---@param seconds integer
function Menus:on_ended(seconds)
  local text = assert(assert(self.entity:find("the_end/box/time_taken")).Text)
  text.values = { time = ("%d:%02d"):format(math.floor(seconds / 60), seconds % 60) }
  self:push("the_end")
end

---The lit isle is saved first, to be continued.
function Menus:leave_for_title()
  self:on_save_due()
  world.emit("start_over")
  self:push("title")
end

function Menus:show()
  local top = self.open[#self.open]
  for _, page in ipairs(self.entity.children) do
    page.active = page.name == (top or "hud")
  end
  input.context(top and "menu" or "play")
  input.cursor("captured") -- A modal canvas frees it.

  time.paused = self.open[1] == "pause"
  audio.bus("effects").paused = time.paused
  audio.bus("weather").paused = time.paused
  audio.bus("music").low_pass = time.paused and 500 or 0
end

---@param page string
function Menus:push(page)
  table.insert(self.open, page)
  self:show()
end

function Menus:pop()
  if table.remove(self.open) == "the_end" then
    world.emit("last_page_closed")
  end
  self:show()
end

function Menus:on_update()
  if not self.open[1] and not world.state.started_at then
    world.emit("started")
  end
  if input.pressed("pause") then
    if not self.open[1] then
      self:push("pause")
    elseif self.open[#self.open] == "title" or self.open[1] == "pause" then
      self.open = {}
      self:show()
    end
  end
end

---@param button Entity
function Menus:on_click(button)
  audio.play(self.click, { bus = "master", volume = 0.5, pitch = 1.5 })
  if CLOSERS[button.name] then
    self:pop()
  elseif button.name == "to_title" then
    self:pop()
    self:leave_for_title()
  elseif button.name == "options" or button.name == "controls" then
    self:push(button.name)
  elseif button.name == "save" then
    self:pop()
    self:on_save_due()
  elseif button.name == "load" or button.name == "continue" then
    self:load_game()
  elseif button.name == "quit" then
    world.quit()
  end
end

function Menus:on_focus()
  audio.play(self.click, { bus = "master", volume = 0.2, pitch = 2.2 })
end

---@param canvas Entity
function Menus:on_back(canvas)
  if canvas.name ~= "title" then
    self:pop()
  end
end

return Menus
