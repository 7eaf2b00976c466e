/* The Lua type Sound. */
#ifndef TLB_LUA_SOUND_H
#define TLB_LUA_SOUND_H

#include "../api.h"
#include "mixer.h"

/* Pushes an empty Sound, which will release what is put in it. */
tlb_sound *tlb_push_sound(lua_State *L);
/* An absent value gives `fallback`. One outside low..high is an error that names it `what`. */
double tlb_sound_number(lua_State *L, int index, const char *what, double fallback, double low, double high);
/* Seconds, as samples at `rate`. */
int32_t tlb_sound_time(lua_State *L, int index, const char *what, int32_t fallback, int32_t rate);

#endif
