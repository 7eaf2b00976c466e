-- The bundle's bitmaps by name, and drawing by their centres.
local art = {}

assert(gfx.bundle())

---The ids of "game/NAME", or of "game/NAME_0" and the frames after it.
---@param name string
---@return integer[]
function art.frames(name)
    local ids = { gfx.id("game/" .. name) }
    while gfx.id("game/" .. name .. "_" .. #ids) do
        ids[#ids + 1] = gfx.id("game/" .. name .. "_" .. #ids)
    end
    assert(ids[1], "the bundle has no " .. name)
    for _, id in ipairs(ids) do
        gfx.load(id)
    end
    return ids
end

---Draws a frame, counted from 0 and looping, once it has reached the pool.
---@param frames integer[]
---@param frame integer
---@param x number
---@param y number
function art.draw(frames, frame, x, y)
    local id = frames[frame % #frames + 1]
    if gfx.load(id) then
        local width, height = gfx.size(id)
        gfx.sprite(id, x - width / 2, y - height / 2)
    end
end

---Prints a line centred on x, once all its glyphs have reached the pool.
---@param x integer
---@param y integer
---@param text string in capitals
---@param size 1|2
function art.print(x, y, text, size)
    local ready = true
    for character in text:gmatch("%S") do
        ready = gfx.load((size - 1) * 64 + character:byte() - 32) and ready
    end
    if ready then
        gfx.print(x - #text * 4 * size, y, text, size)
    end
end

return art
