#!/bin/sh
# window.sh TILEBEAM FOLDER: plays FOLDER/game in a window of the current display, with real keys and edits.
# Each step waits for what the game prints. FOLDER/Xvfb_screen0 is the display's picture.
set -eu
cd "$2"
: >log
# Under a sanitizer: SDL leaves a block in D-Bus.
echo leak:libdbus >leaks
export LSAN_OPTIONS=suppressions=leaks
SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 \
    "$1" run game --same-frame --scale 3 --save-input played.replay --screenshot last.png >log 2>&1 &
game=$!
trap 'kill $game 2>/dev/null || true' EXIT

retry() {
    for _ in $(seq 1000); do "$@" >/dev/null 2>&1 && return; sleep 0.02; done
    echo "never happened: $*" >&2
    cat log >&2
    exit 1
}
printed() { retry grep -q "$1" log; }
titled() { retry xdotool search --name "$1"; }

printed 'version one'
titled '^Window test$'
window=$(xdotool search --name '^Window test$')
xdotool windowfocus --sync "$window"
xdotool key z
printed 'tapped a'
xdotool keydown Right
printed 'walked'
xdotool keyup Right

# 64x48 fits four times in 300x200, with 22 and 4 pixels to spare on each side.
xdotool windowmove --sync "$window" 0 0 windowsize --sync "$window" 300 200
xdotool mousemove 62 84 click 1
printed 'clicked 10 20'
xdotool key F9
titled 'recording'
xdotool key F6
titled 'paused at frame'
frame=$(xdotool getwindowname "$window" | tr -cd 0-9)
xdotool key F7
titled "paused at frame $((frame + 1)) "
xdotool key F9
printed 'wrote tilebeam-1.gif'
cp Xvfb_screen0 playing.xwd

cp game/main.lua good.lua
echo 'local = broken_name' >>game/main.lua
printed 'main.lua:[0-9]*: <name> expected'
xdotool key F7
titled "paused at frame $((frame + 2))$"
cp Xvfb_screen0 broken.xwd

sed 's/local version = "one"/local version = "two"/' good.lua >game/main.lua
printed "version two has 1 tap in frame $((frame + 2))$"

# A key is taken only once what came before it is on the screen, so F8's message says when to look.
xdotool mousemove 62 172 click 1
printed "^Pixel 10,42 of frame $((frame + 2)) on open is #ffffff"
printed 'index 191, main.lua:10$'
xdotool key F8
printed 'wrote tilebeam-1.png'
cp Xvfb_screen0 explained.xwd
xdotool key F12 F7
printed "version two has 1 tap in frame $((frame + 3))$"
xdotool key F8
printed 'wrote tilebeam-2.png'
cp Xvfb_screen0 budgets.xwd
xdotool key Escape
wait $game
