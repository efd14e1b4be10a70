-- The way through the game, a leg for each place. Each begins where the one before it ends.

local keep = require("tests.keep")

local route = {}

---@param name string
---@return vec3
local function place_of(name)
  return assert(world.find(name), name).Transform.world_position
end

---@param gate string
---@return boolean
local function is_open(gate)
  return not assert(assert(world.find(gate)):find("gate/barrier")).active
end

---@param pilot Pilot
function route.beach(pilot)
  pilot:follow { { 0, 27.3 }, { -7, 31 } }
  pilot:strike(vec3(-7, 0, 37), 1.7)
  pilot:follow { { -7, 43.8 }, { -7, 32.5 } }
end

---@param pilot Pilot
function route.wreck(pilot)
  pilot:follow { { 0, 30.5 }, { 10, 30 }, { 17, 33.5 } }
  pilot:course("raft", 1, 3)
  pilot:leap_to(vec3(28.3, 1.3, 46.8))
  pilot:follow { { 34, 45.8 } }
  pilot:leap_to(vec3(38.6, 2.4, 47.4))
  pilot:course("rigging", 1, 6)
  pilot:leap_to(vec3(34, 8.7, 47))
  pilot:leap_to(vec3(28.6, 1.3, 47))
  pilot:course("raft", 3, 1)
  pilot:follow { { 17, 32 } }
end

---@param pilot Pilot
function route.stones(pilot)
  pilot:follow { { 19, 22 }, { 18, 13 }, { 23, 6 } }
  local song = assert(world.find("song")):script("song") --[[@as Song]]
  while song.phase ~= "won" do
    pilot:wait_until("for the stones to sing", function()
      pilot:look_along(vec3(9, 0, 0))
      return song.phase == "listening"
    end)
    for at = 1, song.length do
      pilot:strike(place_of("singer_" .. song.tune[at]), 1.8)
      pilot:run_to(vec3(24.6, 0, 6), 0.9)
    end
  end
  pilot:follow { { 23, 6 } }
end

---@param pilot Pilot
function route.court(pilot)
  pilot:follow { { 19, -3 }, { 24, -12 }, { 22, -23 }, { 13, -30 }, { 4, -34 }, { 4, -53.5 } }
  assert(not is_open("court_gate"))
  pilot:follow { { 8.5, -54 }, { 8.8, -56 } }
  local block = assert(world.find("block")).Transform
  pilot:repeat_until("pushing the block", function()
    pilot:head_for(block.world_position)
    return block.world_position:distance(place_of("court_plate")) < 0.8
  end)
end

---@param pilot Pilot
function route.keep(pilot)
  keep.go_to(pilot, place_of("cellar_shard"))
  local inside = place_of("inner_plate")
  repeat
    keep.go_to(pilot, place_of("vault_plate"))
    pilot:pause(2)
  until keep.go_to(pilot, inside, function()
    return not is_open("vault_gate")
  end)
  keep.go_to(pilot, place_of("vault_shard"))
  repeat
    keep.go_to(pilot, inside)
    pilot:pause(2)
  until keep.go_to(pilot, inside + vec3(4, 0, 0), function()
      return not is_open("vault_gate")
    end)
  keep.go_to(pilot, vec3(4, 0, -54))
  pilot:follow { { 4, -35 } }
end

---@param pilot Pilot
function route.wood(pilot)
  local wisp = assert(world.find("wisp")):script("wisp") --[[@as Wisp]]
  local way = {}
  for stop = 1, #wisp.way do
    way[stop] = { wisp.way[stop].x, wisp.way[stop].z }
  end
  pilot:follow(way)
end

---@param pilot Pilot
function route.sky(pilot)
  pilot:follow { { -20, -9 }, { -13, -8 } }
  pilot:course("sky", 1, 17)
  pilot:follow { { -24.8, 3 }, { -30, 7 }, { -37.5, 10.3 } }
end

---@param pilot Pilot
function route.stacks(pilot)
  pilot:course("shallows", 1, 3)
  pilot:leap_to(vec3(-52.5, 0.8, 13.2))
  pilot:follow { { -56, 14 }, { -58.5, 15 } }
  pilot:course("stacks", 1, 18)
  pilot:follow { { -40, -2 } }
end

---@param pilot Pilot
function route.to_the_cave(pilot)
  pilot:follow { { -33, 3 }, { -25, 7 }, { -14, 15 }, { -6, 14 }, { 1, 6 } }
  pilot:go_through_doorway()
end

---@param pilot Pilot
function route.cave(pilot)
  pilot:follow { { 0, 5 }, { 5, -4 }, { 4, -14 }, { 5.3, -23.5 } }
  pilot:course("lake", 1, 8)
  pilot:leap_to(vec3(-2.2, 0.6, -45.2))
  pilot:follow { { -4.2, -45.3 }, { -5.8, -45 } }
  pilot:course("lake_back", 1, 5)
  pilot:leap_to(vec3(-19, 0.6, -23.8))
  pilot:follow { { -19.2, -19 } }
  pilot:course("grotto", 1, 2)
  pilot:follow { { -17, -11.6 }, { -13.5, -8 }, { -6, -3 }, { 0, 5 }, { 0, 14 } }
  pilot:go_through_doorway()
end

---@param pilot Pilot
function route.lighthouse(pilot)
  pilot:follow { { -6, 5 }, { -7, -3 }, { -1, -9 }, { 5.5, -7.5 } }
  pilot:course("stair", 1, 13)
  local lamp = place_of("beacon")
  pilot:leap_to((lamp - pilot:way_to(lamp):normalized() * 2.5):with { y = lamp.y - 1.2 })
  pilot:strike(lamp, 2.2)
  pilot:wait_until("for the last page", function()
    return assert(world.find("the_end")).active
  end)
  pilot:pause(5)
end

-- Each leg, and how many shards the hero has after it.
route.LEGS = {
  { "beach", 2 },
  { "wreck", 3 },
  { "stones", 4 },
  { "court", 4 },
  { "keep", 6 },
  { "wood", 7 },
  { "sky", 8 },
  { "stacks", 10 },
  { "to_the_cave", 10 },
  { "cave", 12 },
  { "lighthouse", 12 },
}

return route
