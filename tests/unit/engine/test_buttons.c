/* Keys and SDL's virtual gamepads, as the inputs that they become. */
#include "kit.h"

#include "edit/project.h"
#include "windows/buttons.h"

typedef struct desk {
    buttons steering;
    char sent[200];
} desk;

static const logger quiet;

static void note(void *context, show_input *input)
{
    desk *self = context;
    assert_int_equal(input->kind, INPUT_BUTTON);
    size_t length = strlen(self->sent);
    snprintf(self->sent + length, sizeof self->sent - length, "%c%s", input->on ? '+' : '-', input->button);
}

static void follow_show(desk *self, const char *component)
{
    project *show = project_create(&(project_desc){0});
    json_t *root = json_pack("{sis{s{s{}}}}", "scrim", 1, "entities", "a", component);
    problems found = {0};
    project_read_json(show, root, &found);
    assert_true(problems_pass(&found, NULL));
    buttons_follow_show(&self->steering, doc_world(project_document(show)), &quiet);
    problems_finish(&found);
    json_decref(root);
    project_destroy(show);
}

static void assert_sent(desk *self, const char *wanted)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        buttons_handle(&self->steering, &event, &quiet);
    assert_string_equal(self->sent, wanted);
    *self->sent = 0;
}

static SDL_Joystick *plug_in(desk *self)
{
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                           SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *pad = SDL_JoystickOpen(device);
    assert_non_null(pad);
    assert_sent(self, "");
    return pad;
}

static void unplug(SDL_Joystick *pad)
{
    for (int device = 0; device < SDL_NumJoysticks(); device++)
        if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(device);
    SDL_JoystickClose(pad);
}

static void assert_button(desk *self, SDL_Joystick *pad, SDL_GameControllerButton button, bool down, const char *wanted)
{
    SDL_JoystickSetVirtualButton(pad, button, down);
    assert_sent(self, wanted);
}

static void assert_stick(desk *self, SDL_Joystick *pad, SDL_GameControllerAxis axis, int16_t value, const char *wanted)
{
    SDL_JoystickSetVirtualAxis(pad, axis, value);
    assert_sent(self, wanted);
}

static void assert_key(desk *self, SDL_Scancode key, bool down, const char *wanted)
{
    SDL_PushEvent(&(SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = key}});
    assert_sent(self, wanted);
}

/* With a window that has no focus, SDL drops a gamepad's events unless it is asked not to. */
static int open_desk(void **state)
{
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    assert_non_null(SDL_CreateWindow("", 0, 0, 8, 8, SDL_WINDOW_HIDDEN));
    assert_null(SDL_GetKeyboardFocus());
    desk *self = *state = NEW(desk);
    self->steering = (buttons){note, self};
    follow_show(self, "solid");
    assert_false(SDL_WasInit(SDL_INIT_GAMECONTROLLER));
    follow_show(self, "muncher");
    return 0;
}

static int close_desk(void **state)
{
    buttons_finish(&((desk *)*state)->steering);
    SDL_Quit();
    free(*state);
    return 0;
}

static void a_gamepad_steers_with_no_focus(void **state)
{
    desk *self = *state;
    SDL_Joystick *pad = plug_in(self);
    assert_button(self, pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true, "+left");
    assert_button(self, pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, false, "-left");
    assert_button(self, pad, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, true, "+right");
    assert_button(self, pad, SDL_CONTROLLER_BUTTON_DPAD_UP, true, "+up");
    assert_button(self, pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN, true, "+down");
    assert_button(self, pad, SDL_CONTROLLER_BUTTON_START, true, "+start");
    assert_button(self, pad, SDL_CONTROLLER_BUTTON_B, true, "");
}

static void a_stick_has_a_dead_zone_and_does_not_chatter(void **state)
{
    desk *self = *state;
    SDL_Joystick *pad = plug_in(self);
    assert_stick(self, pad, SDL_CONTROLLER_AXIS_LEFTX, 14000, "");
    assert_stick(self, pad, SDL_CONTROLLER_AXIS_LEFTX, 18000, "+right");
    assert_stick(self, pad, SDL_CONTROLLER_AXIS_LEFTX, 14000, "");
    assert_stick(self, pad, SDL_CONTROLLER_AXIS_LEFTX, INT16_MIN, "-right+left");
    assert_stick(self, pad, SDL_CONTROLLER_AXIS_LEFTX, -9000, "-left");
    assert_stick(self, pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MIN, "+up");
    assert_stick(self, pad, SDL_CONTROLLER_AXIS_RIGHTX, INT16_MAX, "");
}

static void unplugging_lets_go_of_what_nothing_else_holds(void **state)
{
    desk *self = *state;
    SDL_Joystick *first = plug_in(self), *second = plug_in(self);
    assert_button(self, first, SDL_CONTROLLER_BUTTON_DPAD_UP, true, "+up");
    assert_stick(self, first, SDL_CONTROLLER_AXIS_LEFTX, INT16_MAX, "+right");
    assert_button(self, second, SDL_CONTROLLER_BUTTON_DPAD_UP, true, "+up");
    unplug(first);
    assert_sent(self, "-right");
    assert_button(self, second, SDL_CONTROLLER_BUTTON_DPAD_UP, false, "-up");
    assert_button(self, plug_in(self), SDL_CONTROLLER_BUTTON_START, true, "+start");
}

static void a_key_presses_once_however_it_repeats(void **state)
{
    desk *self = *state;
    assert_key(self, SDL_SCANCODE_A, true, "+left");
    assert_key(self, SDL_SCANCODE_A, true, "");
    assert_key(self, SDL_SCANCODE_LEFT, true, "+left");
    assert_key(self, SDL_SCANCODE_A, false, "");
    assert_key(self, SDL_SCANCODE_LEFT, false, "-left");
    assert_key(self, SDL_SCANCODE_RETURN, true, "+start");
    assert_key(self, SDL_SCANCODE_SPACE, true, "");
}

#define desk_test(test) cmocka_unit_test_setup_teardown(test, open_desk, close_desk)

int main(void)
{
    const struct CMUnitTest tests[] = {
        desk_test(a_gamepad_steers_with_no_focus),
        desk_test(a_stick_has_a_dead_zone_and_does_not_chatter),
        desk_test(unplugging_lets_go_of_what_nothing_else_holds),
        desk_test(a_key_presses_once_however_it_repeats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
