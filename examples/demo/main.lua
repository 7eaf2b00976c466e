-- Duskwing: a shooter for the vga console. Fly from dusk to dawn, past three airships.
local art = require("art")
local scenery = require("scenery")
local Flight = require("flight")

local logo, heart = art.frames("logo"), art.frames("heart")
local ROUND_NAMES = { "DUSK", "NIGHT", "DAWN" }

---@alias Screen "title"|"playing"|"paused"|"over"|"won"
---@type Screen
local screen = "title"
local flight = Flight.new(true)
local saved = save.read({ best = 0 })
local time, round_began, is_record = 0, 0, false

---@param next_screen Screen
local function show(next_screen)
    screen, time = next_screen, 0
    if screen == "over" or screen == "won" then
        sound.music(screen == "won" and "sounds/victory.ogg" or "sounds/defeat.ogg", { loop = false, fade = 0.05 })
    else
        flight, round_began, is_record = Flight.new(screen == "title"), 0, false
    end
end

local function play()
    local round, x, y = flight.round, input.direction()
    flight:update({ x = x, y = y, fire = input.down("a") })
    if flight.round > round then
        round_began = flight.time
    end
    -- Kept as it is made, so that closing the window loses no record.
    if flight.score > saved.best then
        saved.best, is_record = flight.score, true
        save.write(saved)
    end
    sound.music(flight.airship and "sounds/airship.ogg" or "sounds/flight.ogg", { fade = 0.6 })
    if flight.won or flight.lives == 0 then
        show(flight.won and "won" or "over")
    end
end

local function wait_for_player()
    if screen == "title" then
        sound.music("sounds/flight.ogg", { volume = 0.6, fade = 1 })
        flight:update(flight:autopilot())
    else
        flight:update({ x = (320 - flight.plane.x) / 200, y = (340 - flight.plane.y) / 200, fire = false })
    end
    if (input.pressed("a") or input.pressed("start")) and (screen == "title" or time > 90) then
        show("playing")
        sound.load("sounds/airship.ogg")
    elseif screen ~= "title" and time > 900 or screen == "title" and (flight.lives == 0 or flight.won) then
        show("title")
    end
end

function update()
    if input.pressed("start") and (screen == "playing" or screen == "paused") then
        screen = screen == "paused" and "playing" or "paused"
        sound.volume(1, screen == "paused" and 0.3 or 1)
    end
    if screen ~= "paused" then
        time = time + 1
        scenery.update(flight.round)
        local step = screen == "playing" and play or wait_for_player
        step()
    end
end

local function draw_status()
    art.print(112, 12, ("SCORE %06d"):format(flight.score), 2)
    art.print(536, 12, ("BEST %06d"):format(saved.best), 2)
    for life = 1, flight.lives do
        art.draw(heart, 0, 320 + (life - (flight.lives + 1) / 2) * 22, 20)
    end
    if flight.airship and screen == "playing" then
        art.print(320, 44, ("AIRSHIP [%-10s]"):format(("="):rep(math.ceil(flight:airship_health() * 10))), 2)
    end
end

function draw()
    scenery.draw()
    flight:draw()
    draw_status()
    if screen == "title" then
        art.draw(logo, 0, 320, 96 + math.sin(time / 30) * 4)
        art.print(320, 464, "ARROWS TO FLY, Z TO FIRE, ENTER TO PAUSE", 1)
    elseif screen == "paused" then
        art.print(320, 130, "PAUSED", 2)
    elseif screen ~= "playing" then
        art.print(320, 76, screen == "won" and "THE SKY IS CLEAR. GOOD MORNING!" or "GAME OVER", 2)
        art.print(320, 104, screen == "won" and ("LIVES LEFT: +%d"):format(flight.lives * Flight.LIFE_BONUS) or "", 2)
        art.print(320, 128, is_record and "A NEW BEST SCORE" or "", 2)
    elseif flight.time - round_began < 130 then
        art.print(320, 130, ("%s: ROUND %d OF %d"):format(ROUND_NAMES[flight.round], flight.round, Flight.ROUNDS), 2)
    end
    if (screen == "title" or (screen == "won" or screen == "over") and time > 90) and (time + 20) % 60 < 44 then
        art.print(320, 160, "PRESS Z TO START", 2)
    end
end
