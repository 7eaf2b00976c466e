-- Bramblehop: a platformer for the open console, played on the Tiled map woods.tmx.
local effects = require("effects")
local Trip = require("trip")

local WHITE, GOLD = 0xFFFCF0, 0xFFD048
local PAR_SECONDS, SECOND_BONUS = 120, 20
local icons = gfx.bank("art/icons.png", 16)

---@type "title"|"playing"|"paused"|"home"
local screen = "title"
local trip = Trip.new()
local saved = save.read({ best = 0 })
local time, bonus, is_record = 0, 0, false

local function arrive()
    bonus = math.max(PAR_SECONDS - trip.time // 60, 0) * SECOND_BONUS
    screen, time, trip.score = "home", 0, trip.score + bonus
    is_record = trip.score > saved.best
    saved.best = math.max(saved.best, trip.score)
    save.write(saved)
    sound.music("music/home.ogg", { loop = false, fade = 0.05 })
end

local function celebrate()
    trip:update({ x = 0, jump = true, jumped = time % 60 == 20 and time < 200 })
    if time % 30 == 0 and time < 240 then
        local x, y = trip.rabbit:feet()
        effects.play("acorn", x + math.random(-90, 90), y - math.random(20, 60), 0.5)
    end
end

function update()
    time = time + 1
    local confirmed = input.pressed("a") or input.pressed("start")
    if screen ~= "home" then
        sound.music("music/woods.ogg", { volume = screen == "playing" and 1 or 0.5, fade = 0.5 })
    end
    if screen == "title" then
        trip:update({ x = 0 })
        screen, trip.time = confirmed and "playing" or screen, 0
    elseif screen == "home" then
        celebrate()
        if confirmed and time > 90 then
            screen, time, trip = "title", 0, Trip.new()
        end
    elseif input.pressed("start") then
        screen = screen == "paused" and "playing" or "paused"
    elseif screen == "playing" then
        local x, y = input.direction()
        trip:update({ x = x, down = y > 0, jump = input.down("a"), jumped = input.pressed("a") })
        if trip.is_home then
            arrive()
        end
    end
end

---Text with a dark edge.
---@param x number
---@param y number
---@param text string
---@param color integer
---@param align? string by default the centre
local function write(x, y, text, color, align)
    for line in text:gmatch("[^\n]+") do
        for edge = 0, 8 do
            gfx.label(x + edge % 3 - 1, y + edge // 3 - 1, line, { color = 0x180C28, align = align or "center" })
        end
        gfx.label(x, y, line, { color = color, align = align or "center" })
        y = y + 11
    end
end

local function draw_status()
    for heart = 1, 3 do
        gfx.draw(icons:id(2), heart * 11 - 8, 0, { tint = heart > trip.hearts and 0x202040 or 0xFFFFFF })
    end
    gfx.sprite(icons:id(1), 46, 2)
    write(64, 8, ("%d/%d"):format(trip.acorns, trip.all_acorns), WHITE, "left")
    write(200, 8, ("%d:%02d"):format(trip.time // 3600, trip.time // 60 % 60), WHITE)
    write(392, 8, ("%06d"):format(trip.score), GOLD, "right")
    write(200, 36, screen == "paused" and "Paused" or trip.hint or "", WHITE)
end

local function draw_results()
    gfx.rect(96, 14, 208, 90, 24, 12, 40, math.min(time / 40, 0.75))
    write(200, 22, "Home before supper!", GOLD)
    write(112, 38, "Acorns\nTime bonus\nScore", WHITE, "left")
    write(288, 38, ("%d/%d\n%d\n%d"):format(trip.acorns, trip.all_acorns, bonus, trip.score), WHITE, "right")
    write(200, 76, is_record and "A new best score!" or "Best " .. saved.best, GOLD)
    write(200, 90, time > 90 and "Press Z" or "", WHITE)
end

function draw()
    trip:draw()
    gfx.scene_fade(screen == "title" and math.min(12 + time, 31) or 31)
    if screen == "title" then
        local logo = gfx.image("art/logo.png")
        gfx.sprite(logo, 200 - gfx.size(logo) // 2, 30 + math.sin(time / 30) * 3)
        write(200, 76, time % 60 < 44 and "Press Z to start" or "", WHITE)
        write(200, 92, saved.best > 0 and "Best " .. saved.best or "", GOLD)
        write(200, 208, "Arrows run, Z jumps, Enter pauses", WHITE)
    elseif screen == "home" then
        draw_results()
    else
        draw_status()
    end
end
