-- What an event sounds and looks like: a tone, and a scatter of specks.
local effects = {}

local tones = {
    jump = sound.tone({ frequency = 290, slide = 12, seconds = 0.13, duty = 0.25, volume = 0.16 }),
    land = sound.tone({ wave = "noise", frequency = 160, slide = -12, seconds = 0.06, volume = 0.12 }),
    glide = sound.tone({ wave = "noise", frequency = 500, slide = 7, seconds = 0.2, attack = 0.04, volume = 0.08 }),
    acorn = sound.tone({ wave = "triangle", notes = "D6 G6 -", seconds = 0.045, release = 0.04, volume = 0.28 }),
    stomp = sound.tone({ frequency = 520, slide = -22, seconds = 0.14, volume = 0.18 }),
    spring = sound.tone({ wave = "triangle", frequency = 140, slide = 30, seconds = 0.3, volume = 0.4 }),
    hurt = sound.tone({ wave = "saw", notes = "A4 D#4 A3 -", seconds = 0.06, slide = -3, volume = 0.26 }),
    splash = sound.tone({ wave = "noise", frequency = 900, slide = -20, seconds = 0.5, release = 0.5, volume = 0.26 }),
    lantern = sound.tone({ wave = "sine", notes = "G5 B5 D6 G6 - -", seconds = 0.07, volume = 0.3 }),
}

---The count, colour and speed of each event's specks.
local scatters = {
    jump = { 4, 0xF0F0D0, 0.6 }, land = { 6, 0xF0F0D0, 0.8 }, acorn = { 7, 0xFFE060, 1.3 },
    stomp = { 12, 0xFFFFFF, 1.8 }, spring = { 8, 0xFFB0D8, 1.5 }, hurt = { 10, 0xFF6050, 2 },
    splash = { 20, 0xD0F8FF, 2.2 }, lantern = { 18, 0xFFD048, 1.6 },
}

---@type {x: number, y: number, vx: number, vy: number, life: integer, color: integer}[]
local specks = {}

---@param name string
---@param x number in the world
---@param y number
---@param pitch? number
function effects.play(name, x, y, pitch)
    sound.play(tones[name], { pan = (x - gfx.camera_get() - 200) / 400, pitch = pitch })
    local count, color, speed = table.unpack(scatters[name] or { 0 })
    for _ = 1, count do
        local angle = math.random() * 2 * math.pi
        specks[#specks + 1] = {
            x = x, y = y, vx = math.cos(angle) * speed, vy = (math.sin(angle) - 0.6) * speed,
            life = math.random(14, 26), color = color,
        }
    end
end

function effects.update()
    for i = #specks, 1, -1 do
        local speck = specks[i]
        speck.x, speck.y, speck.vy, speck.life = speck.x + speck.vx, speck.y + speck.vy, speck.vy + 0.07, speck.life - 1
        if speck.life == 0 then
            table.remove(specks, i)
        end
    end
end

function effects.draw()
    local left, top = gfx.camera_get()
    for _, speck in ipairs(specks) do
        local size, color = speck.life > 8 and 2 or 1, speck.color
        gfx.rect(speck.x - left, speck.y - top, size, size, color >> 16, color >> 8, color)
    end
    -- Pollen on the wind.
    for mote = 1, 24 do
        local time = game.time() + mote * 7
        local x, y = mote * 97 - time * 9 - left * 1.2, mote * mote * 13 + time * 5 + math.sin(time) * 9 - top
        gfx.rect(x % 400, y % 224, 1, 1, 255, 250, 190, 0.6 + 0.4 * math.sin(time * 3))
    end
end

return effects
