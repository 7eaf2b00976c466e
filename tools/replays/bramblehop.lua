-- luacheck: read globals screen time trip, no unused
-- It runs east. At each mark it jumps, glides, or waits until it stands.
local route = [[
    11 jump  29.5 jump  38 jump  43.6 jump  58.5 jump  68.5 jump  71.6 wait  71 jump  73.4 wait
    73 jump  83.6 jump  86 glide  104.7 jump  111.8 jump  121.8 jump  125.6 jump  129.6 glide  135.9 jump
    139.4 glide  143.3 jump  153 jump  158.2 jump  160.9 jump  169.5 jump  186 jump  193.6 jump  202.5 glide
    221.3 jump  227.5 jump  999 wait
]]
local next_mark = route:gmatch("(%S+) (%a+)")
local column, action = next_mark()
local holding = false

local function pilot()
    if screen ~= "playing" then
        return (screen == "title" or time < 120) and { a = screen == "title" and time == 60 } or nil
    end
    local body = trip.rabbit.body
    assert(trip.rabbit.safe == 0, "the pilot came to harm before column " .. column)
    if trip.rabbit:feet() < column * 16 then
        holding = holding and not body.on_ground
    elseif action == "wait" and not body.on_ground then
        return { a = holding }
    elseif holding or action == "jump" and not body.on_ground then
        holding = false
    else
        holding = action ~= "wait"
        column, action = next_mark()
    end
    return { right = true, a = holding }
end
