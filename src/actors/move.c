/* One actor's step. Near tiles its box goes along the line of travel a pixel at a time, and looks only at the strip of
 * pixels that it is about to enter. So nothing is thin enough to be passed through, and no shape is a special case. */
#include "actors_internal.h"

/* The steepest slope that can be walked rises this many pixels in one. */
enum { CLIMB = 2 };
/* A move up to this long first checks whether any tile is near at all. */
enum { SHORT_MOVE = 32 };

typedef struct mover {
    const tlb_phy *phy;
    tlb_rect box;
    tlb_phy_probe floor;
    bool walks;    /* it follows slopes */
    bool grounded; /* it stands on something and is not rising */
    uint8_t contacts;
    const tlb_phy_platform *near, *shover;
} mover;

static bool touches(const mover *m, tlb_rect area, tlb_phy_probe probe) {
    return tlb_phy_touches(m->phy, area, probe) ||
           (m->near && tlb_phy_platforms_touch(m->near, m->shover, area, probe));
}

static int32_t sign_of(int32_t value) {
    return (value > 0) - (value < 0);
}

/* These three ask about the box as if it were `down` pixels lower. */

static bool floor_below(const mover *m, int32_t down) {
    return touches(m, (tlb_rect){m->box.x, m->box.y + m->box.height + down, m->box.width, 1}, m->floor);
}

static bool ceiling_above(const mover *m, int32_t down) {
    return touches(m, (tlb_rect){m->box.x, m->box.y - 1 + down, m->box.width, 1}, TLB_PROBE_SOLID);
}

static bool wall_beside(const mover *m, int32_t direction, int32_t down) {
    int32_t x = direction > 0 ? m->box.x + m->box.width : m->box.x - 1;
    return touches(m, (tlb_rect){x, m->box.y + down, 1, m->box.height}, TLB_PROBE_SOLID);
}

/* How far it must rise to go a pixel sideways, or -1 at a wall. */
static int32_t rise_to_pass(const mover *m, int32_t direction) {
    int32_t rise = 0;
    for (; wall_beside(m, direction, -rise); rise++)
        if (!m->walks || rise == CLIMB || ceiling_above(m, -rise))
            return -1;
    return rise;
}

/* Keeps the feet on a floor that falls away no faster than a slope. */
static void follow_ground(mover *m) {
    int32_t down = 0;
    while (down <= CLIMB && !floor_below(m, down))
        down++;
    m->grounded = down <= CLIMB;
    if (m->grounded)
        m->box.y += down;
}

static bool step_across(mover *m, int32_t direction) {
    int32_t rise = rise_to_pass(m, direction);
    if (rise < 0)
        return false;
    m->box.x += direction;
    m->box.y -= rise;
    if (m->grounded)
        follow_ground(m);
    return true;
}

static bool step_down(mover *m, int32_t direction) {
    if (direction > 0 ? floor_below(m, 0) : ceiling_above(m, 0)) {
        m->grounded = m->walks && direction > 0;
        return false;
    }
    m->box.y += direction;
    return true;
}

/* `heading` is the sign of the velocity, which may be too small to move it a pixel. */
static void sweep(mover *m, int32_t dx, int32_t dy, int32_t heading_x, int32_t heading_y) {
    uint8_t wall = heading_x > 0 ? TLB_PHY_ON_RIGHT_WALL : TLB_PHY_ON_LEFT_WALL;
    uint8_t level = heading_y > 0 ? TLB_PHY_ON_GROUND : TLB_PHY_ON_CEILING;
    int32_t across = dx * heading_x, down = dy * heading_y, across_done = 0, down_done = 0;
    m->grounded = m->walks && heading_y >= 0 && across && floor_below(m, 0);
    while (across_done < across || down_done < down) {
        /* Whichever pixel boundary the line crosses first. */
        if (down_done == down ||
            (across_done < across && (2 * across_done + 1) * down <= (2 * down_done + 1) * across)) {
            across_done++;
            if (!step_across(m, heading_x))
                across_done = across, m->contacts |= wall;
        } else {
            down_done++;
            if (!step_down(m, heading_y))
                down_done = down, m->contacts |= level;
        }
    }
    /* Pressing on a tile is contact too. But one that has slid off its ledge is no longer on the ground. */
    if (heading_x && !(m->contacts & wall) && rise_to_pass(m, heading_x) < 0)
        m->contacts |= wall;
    if (heading_y < 0 && ceiling_above(m, 0))
        m->contacts |= TLB_PHY_ON_CEILING;
    if (heading_y >= 0 && floor_below(m, 0))
        m->contacts |= TLB_PHY_ON_GROUND;
    else if (m->walks)
        m->contacts &= (uint8_t)~TLB_PHY_ON_GROUND;
}

static tlb_rect grown(tlb_rect area, int32_t by) {
    return (tlb_rect){area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

/* All that a move may look at, since each pixel across may be a climb or a descent. */
static tlb_rect surroundings(tlb_rect box, int32_t dx, int32_t dy) {
    return grown(tlb_phy_reach(box, dx, dy), CLIMB * (tlb_max(dx, -dx) + 1) + 1);
}

/* Lets the platforms carry and push the box, as far as tiles and other platforms allow. Only the first of those under
 * its feet carries it, so one that stands on two goes no faster. */
static void ride(mover *m, tlb_phy_platform *platforms, const tlb_actor *actor) {
    bool rests = actor->vy >= 0;
    for (const tlb_phy_platform *platform = platforms; platform; platform = platform->next) {
        int32_t dx, dy, feet = m->box.y + m->box.height;
        if ((platform->one_way && actor->drop) || !tlb_phy_platform_shoves(platform, m->box, rests, &dx, &dy) ||
            (!dx && !dy))
            continue;
        rests &= feet != platform->before.y;
        mover shoved = {m->phy, m->box, m->floor,
                        .near = tlb_phy_platforms_near(platforms, surroundings(m->box, dx, dy)), .shover = platform};
        sweep(&shoved, dx, dy, sign_of(dx), sign_of(dy));
        m->box = shoved.box;
        if (!platform->one_way && tlb_phy_overlap(m->box, platform->after))
            m->contacts |= TLB_PHY_CRUSHED;
    }
}

static bool in_the_open(const mover *m, int32_t dx, int32_t dy) {
    tlb_rect reach = tlb_phy_reach(m->box, dx, dy);
    return !m->phy->terrain_count ||
           (reach.width - m->box.width <= SHORT_MOVE && reach.height - m->box.height <= SHORT_MOVE &&
            !tlb_phy_touches(m->phy, grown(reach, 1), TLB_PROBE_NEAR));
}

static int64_t within(int64_t value, int64_t pixels) {
    return tlb_clamp(value, -pixels * TLB_ONE, pixels * TLB_ONE);
}

static void accelerate(tlb_actor *actor) {
    int64_t vy = (int64_t)actor->vy + actor->gravity;
    if (actor->max_fall > 0 && actor->gravity > 0 && vy > actor->max_fall)
        vy = tlb_max(actor->vy, actor->max_fall);
    actor->vy = (tlb_fixed)within(vy, TLB_PHY_MAX_SPEED);
    actor->vx = (tlb_fixed)within(actor->vx, TLB_PHY_MAX_SPEED);
}

static tlb_fixed rebound(const tlb_actor *actor, tlb_fixed speed) {
    return (tlb_fixed)(-speed * tlb_clamp(actor->bounce, 0, TLB_ONE) / TLB_ONE);
}

/* An axis that was stopped ends on a whole pixel. The other keeps its fraction. */
static void stop_at_contacts(tlb_actor *actor) {
    if (actor->contacts & (TLB_PHY_ON_LEFT_WALL | TLB_PHY_ON_RIGHT_WALL)) {
        actor->x = (int64_t)tlb_phy_pixel(actor->x) * TLB_ONE;
        actor->vx = rebound(actor, actor->vx);
    }
    if (actor->vy && actor->contacts & (TLB_PHY_ON_GROUND | TLB_PHY_ON_CEILING)) {
        actor->y = (int64_t)tlb_phy_pixel(actor->y) * TLB_ONE;
        actor->vy = rebound(actor, actor->vy);
        /* A hop of under a pixel, which is vy^2 / 2g high, would go on for ever. */
        if (actor->vy < 0 && (int64_t)actor->vy * actor->vy / (2 * TLB_ONE) < actor->gravity)
            actor->vy = 0;
    }
}

/* The position that rounds to `pixel`, with the fraction of `wanted` where that is possible. */
static int64_t placed_at(int64_t wanted, int32_t pixel) {
    int64_t position = wanted + (int64_t)(pixel - tlb_phy_pixel(wanted)) * TLB_ONE;
    return tlb_phy_pixel(position) == pixel ? position : (int64_t)pixel * TLB_ONE;
}

tlb_phy_path tlb_phy_move(const tlb_phy *phy, tlb_phy_platform *platforms, tlb_actor *actor) {
    accelerate(actor);
    int32_t x = tlb_phy_pixel(actor->x), y = tlb_phy_pixel(actor->y);
    actor->x = within(within(actor->x, TLB_PHY_MAX_POSITION) + actor->vx, TLB_PHY_MAX_POSITION);
    actor->y = within(within(actor->y, TLB_PHY_MAX_POSITION) + actor->vy, TLB_PHY_MAX_POSITION);
    actor->contacts = 0;
    tlb_rect box = {x + (int32_t)tlb_clamp(actor->box.x, -TLB_PHY_MAX_BOX, TLB_PHY_MAX_BOX),
                    y + (int32_t)tlb_clamp(actor->box.y, -TLB_PHY_MAX_BOX, TLB_PHY_MAX_BOX),
                    tlb_min(actor->box.width, TLB_PHY_MAX_BOX), tlb_min(actor->box.height, TLB_PHY_MAX_BOX)};
    tlb_phy_path path = {box, tlb_phy_pixel(actor->x) - x, tlb_phy_pixel(actor->y) - y, actor->group % TLB_PHY_GROUPS};

    mover m = {phy, box, actor->drop ? TLB_PROBE_SOLID : TLB_PROBE_FLOOR, .walks = actor->gravity > 0};
    if (actor->ghost || tlb_rect_is_empty(box))
        return path;
    if (platforms) {
        ride(&m, platforms, actor);
        m.near = tlb_phy_platforms_near(platforms, surroundings(m.box, path.dx, path.dy));
    }
    if (!m.near && m.box.x == box.x && m.box.y == box.y && in_the_open(&m, path.dx, path.dy))
        return path;
    sweep(&m, path.dx, path.dy, sign_of(actor->vx), sign_of(actor->vy));
    /* Many shoves could add up to more than the index of paths allows for. */
    path.dx = (int32_t)tlb_clamp(m.box.x - box.x, -4 * TLB_PHY_MAX_SPEED, 4 * TLB_PHY_MAX_SPEED);
    path.dy = (int32_t)tlb_clamp(m.box.y - box.y, -4 * TLB_PHY_MAX_SPEED, 4 * TLB_PHY_MAX_SPEED);
    actor->x = placed_at(actor->x, x + path.dx);
    actor->y = placed_at(actor->y, y + path.dy);
    actor->contacts = m.contacts;
    stop_at_contacts(actor);
    return path;
}
