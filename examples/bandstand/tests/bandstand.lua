test("a bell an octave up is over in half the time", function(t)
  for _ = 1, 4 do
    t:press("ring")
    t:step(2)
  end
  t:heard("assets/bell.wav")
  local low = world.find("low"):find("bell"):script("bell") --[[@as Bell]]
  local high = world.find("high"):find("bell"):script("bell") --[[@as Bell]]
  t:step(35)
  assert(audio.playing(low.voice) and not audio.playing(high.voice))
end)

test("two tunes overlap for a second", function(t)
  local band = world.find("band"):script("band") --[[@as Band]]
  local march = band.music
  t:step(60)
  t:press("next_tune")
  t:step(30)
  t:heard("assets/waltz.wav")
  assert(audio.playing(march) and audio.playing(band.music))
  t:step(40)
  assert(not audio.playing(march) and audio.playing(band.music))
end)

test("the filter and the bells each make the music quieter", function(t)
  local function loudness_with(action)
    t:load("assets/main.scene")
    audio.bus("effects").mute = true
    audio.bus("hall").mute = true
    t:step(120)
    if action then
      t:hold(action)
    end
    return t:loudness(30)
  end
  local plain = loudness_with(nil)
  assert(loudness_with("muffle") < plain - 6)
  assert(loudness_with("ring") < plain - 3)
end)
