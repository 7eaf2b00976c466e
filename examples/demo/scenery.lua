-- The lake is the tile background. All that lies beyond it is sprites whose colours have the BEHIND effect, which
-- gives a console with one layer as many planes of parallax as it likes.
local art = require("art")

local scenery = {}

local LAKE_WIDTH, RANGE_WIDTH = 1280, 512
local HOURS = { "game", "game.night", "game.dawn" }
local FADE_FRAMES = 240

local far, near, sun, halo = art.frames("far"), art.frames("near"), art.frames("sun"), art.frames("halo")
local clouds, stars, glint = art.frames("cloud"), art.frames("star"), art.frames("glint")
local time, shown_hour = 0, 1

for hour = #HOURS, 1, -1 do
    gfx.palette(HOURS[hour])
    for index = 1, 47 do
        gfx.effect(index, index < 32 and gfx.BEHIND or gfx.ADDITIVE)
    end
end
gfx.sky(192, 64)

---@param hour integer 1 is dusk, 2 night and 3 dawn
function scenery.update(hour)
    time = time + 1
    if hour ~= shown_hour then
        shown_hour = hour
        gfx.fade(HOURS[hour], FADE_FRAMES)
    end
    gfx.camera(time * 2 % LAKE_WIDTH, 0)
end

---@param range integer[]
---@param scroll integer
---@param y integer
local function draw_range(range, scroll, y)
    for x = -(scroll % RANGE_WIDTH), 639, RANGE_WIDTH do
        art.draw(range, 0, x + RANGE_WIDTH / 2, y)
    end
end

function scenery.draw()
    for star = 1, 30 do
        local twinkle = (time // 8 + star * 7) % 23 < 3 or star % 6 == 0
        art.draw(stars, twinkle and 1 or 0, (star * star * 37 + star * 101) % 640, (star * star * 13 + star * 59) % 170)
    end
    art.draw(halo, 0, 470, 240)
    art.draw(sun, 0, 470, 248)
    for cloud, y in ipairs({ 236, 56, 204, 112, 268 }) do
        art.draw(clouds, cloud, (cloud * 331 - time * (300 - y) // 500) % 860 - 110, y)
    end
    draw_range(far, time // 4, 324)
    draw_range(near, time * 2 // 3, 366)
    for row = 0, 9 do
        local sway = math.sin(time / 19 + row * 2.4) * (8 + row * 4)
        art.draw(glint, 0, 470 + sway // 2 * 2, 421 + row * 6)
    end
end

return scenery
