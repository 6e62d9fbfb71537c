/* A generator plugin: "example.snow" falls from its seed, and is blown by the control "wind", from -1 to 1.
 *
 *   cc -shared -fPIC snow.c $(pkg-config --cflags scrim-core) -o snow.so
 *   scrim play SHOW --plugin snow.so */
#include <scrim/generator.h>
#include <scrim/plugin.h>
#include <string.h>

enum { FLAKES = 400 };

typedef struct snow {
    float color[4];
    float speed;
} snow;

/* `x` and `y` run from 0 to 1. A near flake is large and quick. */
typedef struct flake {
    float x, y, nearness;
} flake;

static float chance(uint64_t *seed)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (float)(*seed >> 40) / (1 << 24);
}

static float wrap(float place)
{
    place -= (float)(int)place;
    return place < 0 ? place + 1 : place;
}

static void start(const scrim_generator_call *now)
{
    uint64_t seed = now->seed;
    for (flake *each = now->state; each < (flake *)now->state + FLAKES; each++) {
        each->x = chance(&seed);
        each->y = chance(&seed);
        each->nearness = 0.2F + 0.8F * chance(&seed);
    }
}

static void step(const scrim_generator_call *now)
{
    const snow *settings = now->values;
    float seconds = (float)now->fps.den / (float)now->fps.num;
    float wind = now->controls[0] < -1 ? -1 : now->controls[0] > 1 ? 1 : (float)now->controls[0];
    for (flake *each = now->state; each < (flake *)now->state + FLAKES; each++) {
        each->x = wrap(each->x + wind * each->nearness * seconds);
        each->y = wrap(each->y + settings->speed * each->nearness * seconds);
    }
}

static void draw_disc(const scrim_image *image, int x, int y, int radius, const uint8_t rgba[4])
{
    for (int row = y - radius; row <= y + radius; row++)
        for (int column = x - radius; column <= x + radius; column++)
            if (row >= 0 && row < image->height && column >= 0 && column < image->width &&
                (row - y) * (row - y) + (column - x) * (column - x) <= radius * (radius + 1))
                memcpy(image->pixels + (size_t)row * image->stride + (size_t)column * 4, rgba, 4);
}

static void draw(const scrim_generator_call *now, const scrim_image *image)
{
    const snow *settings = now->values;
    float width = (float)image->width, height = (float)image->height;
    for (const flake *each = now->state; each < (const flake *)now->state + FLAKES; each++) {
        uint8_t rgba[4];
        for (int i = 0; i < 4; i++)
            rgba[i] = (uint8_t)(settings->color[i] * (i == 3 ? each->nearness : 1) * 255);
        draw_disc(image, (int)(each->x * width), (int)(each->y * height), (int)(each->nearness * height / 100), rgba);
    }
}

static const scrim_generator snow_generator = {.size = sizeof snow_generator,
                                               .draw = draw,
                                               .state_bytes = FLAKES * sizeof(flake),
                                               .start = start,
                                               .step = step,
                                               .controls = SCRIM_NAMES("wind")};

static const scrim_field snow_fields[] = {
    SCRIM_FIELD(snow, color, .meaning = SCRIM_COLOR, .initial = "[1, 1, 1, 1]", .live = true, .help = "Of a flake."),
    SCRIM_FIELD(snow, speed, .initial = "0.25", .max = 10, .live = true, .unit = "heights a second",
                .help = "Of the nearest flakes."),
};

static const scrim_component_desc snow_desc =
    SCRIM_COMPONENT(snow, .name = "example.snow", SCRIM_FIELDS(snow_fields),
                    .implements = SCRIM_ROLES({"generator", &snow_generator}), .help = "Falling snow.");

bool scrim_plugin_main(scrim_world *world, scrim_status *status)
{
    return scrim_component_register(world, &snow_desc, status).id != 0;
}
