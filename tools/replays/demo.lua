-- luacheck: read globals screen time flight, no unused
local function pilot()
    assert(screen ~= "over", "the pilot was shot down")
    if screen ~= "playing" then
        return (screen == "title" or time < 120) and { a = screen == "title" and time == 60 } or nil
    end
    local wanted = flight:autopilot()
    return { a = true, left = wanted.x < -0.9, right = wanted.x > 0.9, up = wanted.y < -0.6, down = wanted.y > 0.6 }
end
