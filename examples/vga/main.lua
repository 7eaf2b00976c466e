-- A tour of the vga console: a sunset by palette fade, a menu written in tiles, and a pool under pressure.
assert(gfx.bundle())

local BALLOONS = 24 -- 375 KiB of them, more than the pool holds
local SUNSET_FRAMES = 300
local MENU_X, MENU_Y = 3, 3

local time, chosen, hour, crowd = 0, 1, 1, false
local hours = { { "game", "DUSK " }, { "game.night", "NIGHT" }, { "game.dawn", "DAY  " } }
local sun_y, sun_goal = 110, 240

---@param name string
---@return integer
local function id(name)
    return assert(gfx.id("game/" .. name), name)
end

local menu = {
    {
        label = function() return "HOUR: " .. hours[hour][2] end,
        choose = function()
            hour = hour % #hours + 1
            gfx.fade(hours[hour][1], SUNSET_FRAMES) -- once: each call starts the fade again
            sun_goal = hour == 1 and 240 or 110
        end,
    },
    {
        label = function() return crowd and "BALLOONS: ALL 24" or "BALLOONS: A FEW " end,
        choose = function() crowd = not crowd end,
    },
}

-- Tiles stay until they are overwritten, and the channel is slow, so the menu is written only when it changes.
local function write_menu()
    for row, item in ipairs(menu) do
        gfx.text(MENU_X, MENU_Y + row * 3, (row == chosen and "> " or "  ") .. item.label(), 2)
    end
end

local function write_pool()
    local used, total, resident = gfx.pool()
    local filled = used * 32 // total
    gfx.text(MENU_X, MENU_Y + 10, ("POOL %3d OF %d KIB, %2d BITMAPS, %6d MISSING"):format(
        used // 1024, total // 1024, resident, gfx.stats().missing))
    gfx.text(MENU_X, MENU_Y + 12, "[" .. ("_"):rep(filled) .. ("."):rep(32 - filled) .. "]")
end

function init()
    -- Effects belong to a palette. The day's comes last, and stays active.
    for _, palette in ipairs(hours) do
        gfx.palette(palette[1])
        for index = 1, 47 do
            gfx.effect(index, index < 32 and gfx.BEHIND or gfx.ADDITIVE)
        end
    end
    gfx.sky(192, 64)
    gfx.fade("game", SUNSET_FRAMES)
    gfx.text(MENU_X, MENU_Y, "UP AND DOWN CHOOSE, BUTTON A CHANGES")
    write_menu()
end

function update()
    time = time + 1
    sun_y = sun_y + math.max(-0.5, math.min(0.5, sun_goal - sun_y))
    if input.pressed("up") or input.pressed("down") then
        chosen = chosen % #menu + 1
        write_menu()
    elseif input.pressed("a") then
        menu[chosen].choose()
        write_menu()
    end
    if time % 10 == 0 then
        write_pool()
    end
end

---Waits for the bitmap, where a bare gfx.sprite would count it as missing.
---@param name string
---@param x number
---@param y number
local function draw_loaded(name, x, y)
    if x < 640 and gfx.load(id(name)) then
        gfx.sprite(id(name), x, y)
    end
end

function draw()
    draw_loaded("halo", 398, sun_y - 112)
    draw_loaded("sun", 454, sun_y - 56)
    draw_loaded("cloud_0", (time / 6 + 400) % 840 - 200, 226)
    for x = 0, 512, 512 do
        draw_loaded("far", x, 248)
    end
    for x = -200, 312, 512 do
        draw_loaded("near", x, 316)
    end

    for place = 0, (crowd and BALLOONS or 4) - 1 do
        local bob = math.sin(time / 40 + place * 2) * 12
        if crowd then
            -- One frame asks for more than the pool holds, so some are missing. `tilebeam check` names this line.
            gfx.sprite(id("balloon_" .. place), place % 8 * 76, 150 + place // 8 * 56 + bob)
        else
            -- Each that leaves is replaced by a new one, which evicts the least recently drawn.
            local travelled = time * 2 + place * 186
            local number = (travelled // 744 * 4 + place) % BALLOONS
            draw_loaded("balloon_" .. number, 640 - travelled % 744, 160 + place * 37 % 90 + bob)
        end
    end
end
