#include "windows/buttons.h"

#include "show/generators.h"

/* A stick lets go nearer its middle than it presses, so that one resting on the line does not chatter. */
enum { STICK_PRESS = SDL_JOYSTICK_AXIS_MAX / 2, STICK_RELEASE = SDL_JOYSTICK_AXIS_MAX / 3 };

/* Keys go by their place, so WASD is the same four on any layout. */
static const struct binding {
    const char *control;
    SDL_Scancode keys[2];
    SDL_GameControllerButton button;
    SDL_GameControllerAxis axis;
    int sign;
} bindings[] = {
    {"right", {SDL_SCANCODE_RIGHT, SDL_SCANCODE_D}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_AXIS_LEFTX, 1},
    {"down", {SDL_SCANCODE_DOWN, SDL_SCANCODE_S}, SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_AXIS_LEFTY, 1},
    {"left", {SDL_SCANCODE_LEFT, SDL_SCANCODE_A}, SDL_CONTROLLER_BUTTON_DPAD_LEFT, SDL_CONTROLLER_AXIS_LEFTX, -1},
    {"up", {SDL_SCANCODE_UP, SDL_SCANCODE_W}, SDL_CONTROLLER_BUTTON_DPAD_UP, SDL_CONTROLLER_AXIS_LEFTY, -1},
    {"start", {SDL_SCANCODE_RETURN, SDL_SCANCODE_KP_ENTER}, SDL_CONTROLLER_BUTTON_START, SDL_CONTROLLER_AXIS_INVALID},
};

void buttons_follow_show(buttons *self, const scrim_world *world, const logger *log)
{
    for (size_t i = 0; !self->watching && i < COUNT_OF(bindings); i++) {
        if (!generators_have_control(world, bindings[i].control))
            continue;
        self->watching = true;
        SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
        if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
            log_say(log, LOG_WARNING, "gamepads will not work: %s", SDL_GetError());
    }
}

static unsigned all_held(const buttons *self)
{
    unsigned down = self->keys[0] | self->keys[1];
    ARRAY_EACH (pad, self->pads)
        down |= pad->pressed | pad->leaning;
    return down;
}

/* `source` is one of the sets of bits in `self`. */
static void hold(buttons *self, unsigned *source, size_t control, bool down)
{
    unsigned bit = 1U << control;
    if (down == ((*source & bit) != 0))
        return;
    *source ^= bit;
    if (down || !(all_held(self) & bit))
        self->send(self->context, &(show_input){INPUT_BUTTON, .button = bindings[control].control, .on = down});
}

static gamepad *pad_with_id(const buttons *self, SDL_JoystickID id)
{
    ARRAY_EACH (pad, self->pads)
        if (SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad->handle)) == id)
            return pad;
    return NULL;
}

static void add_pad(buttons *self, int device, const logger *log)
{
    if (pad_with_id(self, SDL_JoystickGetDeviceInstanceID(device)))
        return;
    SDL_GameController *handle = SDL_GameControllerOpen(device);
    if (!handle) {
        log_say(log, LOG_WARNING, "cannot open a gamepad: %s", SDL_GetError());
        return;
    }
    ARRAY_PUSH(self->pads, (gamepad){handle});
    const char *name = SDL_GameControllerName(handle);
    log_say(log, LOG_INFO, "a gamepad is plugged in: %s", name ? name : "it has no name");
}

static void remove_pad(buttons *self, gamepad *pad, const logger *log)
{
    if (!pad)
        return;
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        hold(self, &pad->pressed, i, false);
        hold(self, &pad->leaning, i, false);
    }
    SDL_GameControllerClose(pad->handle);
    size_t index = (size_t)(pad - self->pads.items);
    ARRAY_SWAP_REMOVE(self->pads, index);
    log_say(log, LOG_INFO, "a gamepad was unplugged");
}

static void handle_key(buttons *self, const SDL_KeyboardEvent *key)
{
    for (size_t i = 0; i < COUNT_OF(bindings); i++)
        for (size_t set = 0; set < COUNT_OF(self->keys); set++)
            if (bindings[i].keys[set] == key->keysym.scancode)
                hold(self, &self->keys[set], i, key->type == SDL_KEYDOWN);
}

static void handle_button(buttons *self, const SDL_ControllerButtonEvent *event)
{
    gamepad *pad = pad_with_id(self, event->which);
    for (size_t i = 0; pad && i < COUNT_OF(bindings); i++)
        if (bindings[i].button == event->button)
            hold(self, &pad->pressed, i, event->type == SDL_CONTROLLERBUTTONDOWN);
}

static void handle_stick(buttons *self, const SDL_ControllerAxisEvent *event)
{
    gamepad *pad = pad_with_id(self, event->which);
    for (size_t i = 0; pad && i < COUNT_OF(bindings); i++)
        if (bindings[i].axis == event->axis)
            hold(self, &pad->leaning, i,
                 event->value * bindings[i].sign > (pad->leaning >> i & 1 ? STICK_RELEASE : STICK_PRESS));
}

void buttons_handle(buttons *self, const SDL_Event *event, const logger *log)
{
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        handle_key(self, &event->key);
    else if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP)
        handle_button(self, &event->cbutton);
    else if (event->type == SDL_CONTROLLERAXISMOTION)
        handle_stick(self, &event->caxis);
    else if (event->type == SDL_CONTROLLERDEVICEADDED)
        add_pad(self, event->cdevice.which, log);
    else if (event->type == SDL_CONTROLLERDEVICEREMOVED)
        remove_pad(self, pad_with_id(self, event->cdevice.which), log);
}

void buttons_finish(buttons *self)
{
    ARRAY_EACH (pad, self->pads)
        SDL_GameControllerClose(pad->handle);
    ARRAY_FREE(self->pads);
}
