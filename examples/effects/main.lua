-- A gallery of effects, one file each. Left and right turn the page; until then it turns by itself.

---@class Page
---@field title string
---@field open fun(): Layer[] Sets the page up, and returns the layers that it made.
---@field draw fun(time: integer)

local PAGE_FRAMES, FADE_FRAMES = 360, 16

local pages = {} ---@type Page[]
for i, name in ipairs({ "water", "mode7", "spotlight", "mosaic", "cycling", "sprites" }) do
    pages[i] = require(name)
end

local current, time, is_browsed = 0, 0, false
local layers = {} ---@type Layer[]

---@param step integer
local function turn(step)
    for _, layer in ipairs(layers) do
        layer:remove()
    end
    gfx.backdrop(0, 0, 0)
    gfx.backdrop_lines()
    gfx.glow()
    current, time = (current + step - 1) % #pages + 1, 0
    layers = pages[current].open()
end
turn(1)

function update()
    local step = (input.pressed("right") and 1 or 0) - (input.pressed("left") and 1 or 0)
    is_browsed = is_browsed or step ~= 0
    if step ~= 0 or (time == PAGE_FRAMES and not is_browsed) then
        turn(is_browsed and step or 1)
    end
    time = time + 1
    local shown = math.min(time, is_browsed and FADE_FRAMES or PAGE_FRAMES - time, FADE_FRAMES)
    gfx.scene_fade(31 * shown // FADE_FRAMES)
end

function draw()
    pages[current].draw(time)
    local title = ("%d/%d  %s"):format(current, #pages, pages[current].title)
    local width, height = gfx.measure(title)
    gfx.rect(4, 4, width + 8, height + 8, 16, 12, 40, 0.7)
    gfx.label(8, 8, title, { color = 0xFFE8A0 })
end
