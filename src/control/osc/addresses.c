#include "osc/addresses.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "osc/values.h"
#include "show/commands.h"
#include "show/generators.h"

/* /scrim[/timeline/ID]/NAME[/SUBJECT] ARGUMENTS */
typedef struct request {
    const char *timeline, *name, *subject;
    const message_argument *arguments;
    size_t count;
} request;

/* Takes the text up to the next '/' from the front of `rest`. */
static char *take_part(char **rest)
{
    char *part = *rest;
    *rest += strcspn(part, "/");
    if (**rest)
        *(*rest)++ = 0;
    return part;
}

static bool is_release(const request *asked)
{
    return asked->count == 1 && !asked->arguments->text && asked->arguments->number == 0;
}

static void take_subject(request *asked, const char *subject)
{
    asked->subject = subject;
    asked->arguments++;
    asked->count--;
}

static osc_meaning override(const scrim_world *world, request asked, show_input *input, scrim_status *status)
{
    bool setting = text_equal(asked.name, "set");
    if (!*asked.subject && asked.count && asked.arguments->text)
        take_subject(&asked, asked.arguments->text + (*asked.arguments->text == '/'));
    if (!setting && is_release(&asked))
        return OSC_NOTHING;
    *input = (show_input){.kind = setting ? INPUT_SET : *asked.subject ? INPUT_RELEASE : INPUT_RELEASE_ALL};
    if (input->kind == INPUT_RELEASE_ALL)
        return OSC_INPUT;
    scrim_field field;
    bool good = ecs_address_find(world, asked.subject, &input->entity, &input->place, &field, status) == ECS_FOUND &&
                (!setting || osc_value_read(world, &field, &input->place, asked.arguments, asked.count, asked.subject,
                                            &input->value, status));
    return good ? OSC_INPUT : OSC_REFUSED;
}

static osc_meaning command(const scrim_world *world, request asked, show_input *input, scrim_status *status)
{
    char number[OSC_NUMBER_TEXT];
    bool seeking = text_equal(asked.name, "seek");
    if (!*asked.subject && asked.count && command_takes_argument(asked.name) && (seeking || !is_release(&asked))) {
        message_argument first = *asked.arguments;
        if (seeking)
            first.number = floor(CLAMP(first.number, 0, SHOW_LAST_FRAME));
        take_subject(&asked, osc_argument_text(&first, number));
    }
    ecs_lookup result = command_input(world, asked.name, asked.subject, asked.timeline, input, status);
    return result == ECS_UNKNOWN ? OSC_UNKNOWN
           : is_release(&asked)  ? OSC_NOTHING
           : result == ECS_FOUND ? OSC_INPUT
                                 : OSC_REFUSED;
}

/* `rest` is ID/NAME. Here a 0 is a value like any other, as a game must hear that a button is let go. */
static osc_meaning control(const scrim_world *world, request asked, char *rest, show_input *input, scrim_status *status)
{
    const char *id = take_part(&rest);
    double value = !asked.count ? 1 : asked.arguments->text ? NAN : asked.arguments->number;
    return generator_input(world, id, rest, value, input, status) == ECS_FOUND ? OSC_INPUT : OSC_REFUSED;
}

osc_meaning osc_interpret(const scrim_world *world, const message *heard, show_input *input, scrim_status *status)
{
    static const char root[] = "/scrim/";
    if (!text_starts_with(heard->address, root)) {
        status_set(status, "Scrim's own addresses begin with %s", root);
        return OSC_UNKNOWN;
    }
    char *path = text_copy(heard->address + strlen(root)), *rest = path;
    request asked = {.name = take_part(&rest), .arguments = heard->arguments, .count = heard->argument_count};
    if (text_equal(asked.name, "timeline")) {
        asked.timeline = take_part(&rest);
        asked.name = take_part(&rest);
    }
    asked.subject = rest;
    bool overriding = text_equal(asked.name, "set") || text_equal(asked.name, "release");
    osc_meaning meaning = text_equal(asked.name, "status") ? OSC_NOTHING
                          : overriding && !asked.timeline  ? override(world, asked, input, status)
                          : text_equal(asked.name, "input") && !asked.timeline
                              ? control(world, asked, rest, input, status)
                              : command(world, asked, input, status);
    free(path);
    return meaning;
}
