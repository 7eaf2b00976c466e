-- The rabbit: how it runs, jumps and glides.
local effects = require("effects")

local RUN, GRIP, AIR_GRIP = 2.2, 0.22, 0.15
local JUMP, GRAVITY, MAX_FALL, GLIDE_FALL = 5.4, 0.26, 5.5, 0.75
-- A jump still counts this many frames after leaving a ledge, or before landing.
local GRACE = 6

local poses = gfx.bank("art/rabbit.png", 24, 32)
phy.animation("stand", { poses:id(1), poses:id(2) }, 30)
phy.animation("run", { poses:id(3), poses:id(4), poses:id(5), poses:id(6) }, 5)
phy.animation("rise", { poses:id(7) })
phy.animation("fall", { poses:id(8) })
phy.animation("glide", { poses:id(9) })

---@class Controls
---@field x integer -1, 0 or 1
---@field jump? boolean held
---@field jumped? boolean pressed in this frame
---@field down? boolean

---@class Rabbit
---@field body Actor
---@field facing integer
---@field airborne integer frames since it stood
---@field asked integer frames for which a jump is still wanted
---@field can_cut boolean letting go shortens this rise
---@field gliding boolean
---@field squash number above 0 it is flat, and below it is tall
---@field safe integer frames for which nothing hurts it
local Rabbit = {}
Rabbit.__index = Rabbit

---@param x number
---@param y number of its feet
---@return Rabbit
function Rabbit.new(x, y)
    local body = phy.actor({
        animation = "stand", x = x - 12, y = y - 31, box_x = 8, box_y = 15, width = 8, height = 16, gravity = GRAVITY,
    })
    return setmetatable({
        body = body, facing = 1, airborne = 0, asked = 0, can_cut = false, gliding = false, squash = 0, safe = 0,
    }, Rabbit)
end

---@return number x
---@return number y
function Rabbit:feet()
    return self.body.x + 12, self.body.y + 31
end

---@param speed number
---@param can_cut boolean
function Rabbit:launch(speed, can_cut)
    self.body.vy, self.can_cut = -speed, can_cut
    self.airborne, self.asked, self.gliding, self.squash = GRACE, 0, false, -0.25
end

---@param controls Controls
function Rabbit:jump_or_glide(controls)
    local body = self.body
    self.asked = controls.jumped and GRACE or math.max(self.asked - 1, 0)
    if self.asked > 0 and self.airborne < GRACE then
        self:launch(JUMP, true)
        effects.play("jump", self:feet())
    elseif controls.jumped then
        self.gliding = true
        effects.play("glide", self:feet())
    end
    self.gliding = self.gliding and controls.jump and self.airborne > 0 or false
    if self.can_cut and not controls.jump and body.vy < -2 then
        body.vy = body.vy * 0.7
    end
    body.max_fall = self.gliding and GLIDE_FALL or MAX_FALL
end

---@param controls Controls
function Rabbit:update(controls)
    local body = self.body
    local stands = body.on_ground and body.vy >= 0
    if stands and self.airborne > 12 then
        self.squash = 0.3
        effects.play("land", self:feet())
    end
    self.airborne = stands and 0 or self.airborne + 1
    self.squash, self.safe = self.squash * 0.8, math.max(self.safe - 1, 0)
    local grip = stands and GRIP or AIR_GRIP
    body.vx = body.vx + math.max(-grip, math.min(grip, controls.x * RUN - body.vx))
    body.drop = controls.down or false
    self.facing = controls.x ~= 0 and controls.x or self.facing
    self:jump_or_glide(controls)
    if self.airborne == 0 then
        phy.play(body, math.abs(body.vx) > 0.3 and "run" or "stand")
    else
        phy.play(body, body.vy < 0 and "rise" or self.gliding and "glide" or "fall")
    end
end

---@param flags integer
function Rabbit:draw(flags)
    local id, x, y = phy.sprite(self.body)
    local squash = math.abs(self.squash) > 0.05 and self.squash or 0
    gfx.draw(id, x + 12, y + 32, {
        pivot_x = 12, pivot_y = 32, scale_x = self.facing * (1 + squash), scale_y = 1 - squash,
        alpha = self.safe % 8 > 3 and 0.3 or 1, flags = flags,
    })
end

return Rabbit
