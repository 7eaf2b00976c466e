-- Duskwing: a small shooter for the vga console. The arrow keys fly and button A fires.
local art = require("art")
local scenery = require("scenery")
local Flight = require("flight")

local logo, heart = art.frames("logo"), art.frames("heart")

---@type "title"|"playing"|"over"
local screen = "title"
local flight = Flight.new()
local best, time = 0, 0

---@param next_screen "title"|"playing"|"over"
local function show(next_screen)
    screen, time = next_screen, 0
    if screen ~= "over" then
        flight = Flight.new()
    end
end

---@param less string
---@param more string
---@return integer
local function axis(less, more)
    return (input.down(more) and 1 or 0) - (input.down(less) and 1 or 0)
end

function update()
    time = time + 1
    scenery.update()
    if screen == "title" then
        flight:update(flight:autopilot())
    else
        flight:update({ x = axis("left", "right"), y = axis("up", "down"), fire = input.down("a") })
        best = math.max(best, flight.score)
    end

    local confirmed = input.pressed("a") or input.pressed("start")
    if screen == "playing" then
        if flight.lives == 0 then
            show("over")
        end
    elseif confirmed and (screen == "title" or time > 60) then
        show("playing")
    elseif screen == "over" and time > 420 or screen == "title" and flight.lives == 0 then
        show("title")
    end
end

function draw()
    scenery.draw()
    flight:draw()
    art.print(112, 12, ("SCORE %06d"):format(flight.score), 2)
    art.print(536, 12, ("BEST %06d"):format(best), 2)
    for life = 1, flight.lives do
        art.draw(heart, 0, 320 + (life - (flight.lives + 1) / 2) * 22, 20)
    end
    if screen == "title" then
        art.draw(logo, 0, 320, 96 + math.sin(time / 30) * 4)
        art.print(320, 464, "ARROWS TO FLY, Z TO FIRE", 1)
    elseif screen == "over" then
        art.print(320, 130, "GAME OVER", 2)
    end
    if screen ~= "playing" and (time + 20) % 60 < 44 then
        art.print(320, 160, "PRESS Z TO START", 2)
    end
end
