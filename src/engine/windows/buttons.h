/* Keys and gamepads as the controls "right", "down", "left", "up" and "start" of every generator that is on. */
#pragma once

#include <SDL.h>

#include "base/log.h"
#include "base/memory.h"
#include "show/input.h"

typedef struct gamepad {
    SDL_GameController *handle;
    unsigned pressed, leaning; /* a bit for each control, from its buttons and from its stick */
} gamepad;

/* Set `send` and `context`, and leave the rest zero. */
typedef struct buttons {
    void (*send)(void *context, show_input *input);
    void *context;
    unsigned keys[2]; /* the arrows with Return, and WASD */
    bool watching;    /* for gamepads */
    ARRAY(gamepad) pads;
} buttons;

/* Begins to watch for gamepads once the show has a generator that they could steer. Other shows never open one. */
void buttons_follow_show(buttons *self, const scrim_world *world, const logger *log);
/* Sends 1 for each press, and 0 when nothing holds that control any more. It ignores events that are not its own. */
void buttons_handle(buttons *self, const SDL_Event *event, const logger *log);
/* Before SDL_Quit(). */
void buttons_finish(buttons *self);
