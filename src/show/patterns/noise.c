/* The `noise` generator. */
#include <math.h>

#include "patterns/ramp.h"
#include "show/components.h"

/* No octave is finer than this many pixels, and the finest has about this many exact rows in each of its cells. */
enum { FINEST_CELL = 8, ROWS_A_CELL = 8, VECTOR = 4 };

typedef enum noise_kind { NOISE_SMOOTH, NOISE_GRAIN } noise_kind;

typedef struct noise {
    noise_kind kind;
    float from[4], to[4], size;
    int32_t detail;
    float contrast, speed, phase;
} noise;

/* Every bit of the result depends on every bit of the value. */
static uint32_t scramble(uint32_t value)
{
    value = (value ^ value >> 16) * 0x85ebca6bU;
    value = (value ^ value >> 13) * 0xc2b2ae35U;
    return value ^ value >> 16;
}

static uint32_t join(uint32_t hash, uint64_t value)
{
    return scramble(scramble(hash + 0x9e3779b9U + (uint32_t)value) + (uint32_t)(value >> 32));
}

/* One of a hash's four bytes, from -1 to 1. */
static float part_of(uint32_t hash, int part)
{
    return (float)(hash >> 8 * part & UINT8_MAX) * (2.0f / UINT8_MAX) - 1;
}

static float ease(float t)
{
    return t * t * t * (t * (t * 6 - 15) + 10);
}

/* A lattice over x, y and time, whose points each have a random level and slope. Here is one row of it at one time. */
typedef struct lattice_row {
    uint32_t hashes[4]; /* of the four lines of points around the row */
    float offsets[4][2], weights[4];
} lattice_row;

static lattice_row row_at(uint32_t seed, double y, double time)
{
    lattice_row row;
    for (int line = 0; line < 4; line++) {
        double above = floor(y) + (line & 1), when = floor(time) + (line >> 1);
        row.hashes[line] = join(join(seed, (uint64_t)(int64_t)above), (uint64_t)(int64_t)when);
        row.offsets[line][0] = y - above;
        row.offsets[line][1] = time - when;
        row.weights[line] = ease(1 - fabsf(row.offsets[line][0])) * ease(1 - fabsf(row.offsets[line][1]));
    }
    return row;
}

/* Along a row, the four points of a column come to one level and one slope. */
typedef struct knot {
    float level, slope;
} knot;

static knot knot_at(const lattice_row *row, int column)
{
    knot sum = {0};
    for (int line = 0; line < 4; line++) {
        uint32_t hash = scramble(row->hashes[line] + (uint32_t)column);
        sum.level += row->weights[line] * (0.3f * part_of(hash, 0) + part_of(hash, 1) * row->offsets[line][0] +
                                           part_of(hash, 2) * row->offsets[line][1]);
        sum.slope += row->weights[line] * part_of(hash, 3);
    }
    return sum;
}

/* `first` is where the strip starts, and `step` a pixel's width, in cells. A cell is worked in whole vectors, and the
 * next one writes over the excess. */
static void add_octave(const lattice_row *row, double first, double step, float gain, float places[RAMP_STRIP])
{
    float levels[RAMP_STRIP + VECTOR] = {0};
    int column = (int)floor(first);
    knot right = knot_at(row, column);
    for (int begin = 0, end; begin < RAMP_STRIP; begin = end, column++) {
        knot left = right;
        right = knot_at(row, column + 1);
        end = (int)MIN(ceil((column + 1 - first) / step), RAMP_STRIP);
        float start = first - column;
        for (int at = begin; at < end; at += VECTOR) {
            for (int i = 0; i < VECTOR; i++) {
                float t = start + (at + i) * (float)step, near = left.level + left.slope * t;
                levels[at + i] = near + (right.level + right.slope * (t - 1) - near) * ease(t);
            }
        }
    }
    for (int i = 0; i < RAMP_STRIP; i++)
        places[i] += gain * levels[i];
}

static int octave_count(const noise *given)
{
    return CLAMP(1 + ilogbf(given->size / FINEST_CELL), 1, given->detail);
}

/* Each octave's lattice is shifted by chance, or all would show the same squares and pulse together. */
static void find_places(const scrim_generator_call *now, const scrim_image *image, int x, int y,
                        float places[RAMP_STRIP])
{
    const noise *given = now->values;
    double time = given->phase + given->speed * ((double)now->ticks * (double)now->fps.den / (double)now->fps.num);
    for (int i = 0; i < RAMP_STRIP; i++)
        places[i] = 0.5f;
    for (int octave = 0; octave < octave_count(given); octave++) {
        uint32_t seed = join((uint32_t)octave, now->seed);
        double step = (1 << octave) / (double)given->size;
        lattice_row row = row_at(seed, (y - image->height / 2.0) * step + part_of(seed, 0),
                                 time * (1 + 0.4 * octave) + part_of(seed, 1));
        add_octave(&row, (x - image->width / 2.0) * step + part_of(seed, 2), step,
                   0.55f * given->contrast / (1 << octave), places);
    }
}

/* Rows between the exact ones are mixed from them. */
static void draw_smooth(const scrim_generator_call *now, const ramp *colors, const scrim_image *image)
{
    const noise *given = now->values;
    int gap = MAX((int)given->size / (ROWS_A_CELL << (octave_count(given) - 1)), 2);
    float exact[2][PICTURE_MAX_SIDE], places[RAMP_STRIP];
    for (int x = 0; x < image->width; x += RAMP_STRIP)
        find_places(now, image, x, 0, exact[0] + x);
    for (int y = 0; y < image->height; y++) {
        float amount = (float)(y % gap) / gap;
        for (int x = 0; x < image->width; x += RAMP_STRIP) {
            float *above = exact[y / gap % 2] + x, *below = exact[(y / gap + 1) % 2] + x;
            if (y % gap == 0)
                find_places(now, image, x, y + gap, below);
            for (int i = 0; i < RAMP_STRIP; i++)
                places[i] = above[i] + (below[i] - above[i]) * amount;
            ramp_paint(colors, places, image, x, y);
        }
    }
}

static void draw_grain(const scrim_generator_call *now, const ramp *colors, const scrim_image *image)
{
    const noise *given = now->values;
    uint32_t frame = join(join(0, now->seed), (uint64_t)now->ticks);
    float places[RAMP_STRIP], gain = given->contrast / 0x1p32f;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x += RAMP_STRIP) {
            uint32_t first = join(frame, (uint64_t)y) + (uint32_t)x;
            for (int i = 0; i < RAMP_STRIP; i++)
                places[i] = 0.5f + gain * (float)(int32_t)scramble(first + (uint32_t)i);
            ramp_paint(colors, places, image, x, y);
        }
    }
}

static void draw_noise(const scrim_generator_call *now, const scrim_image *image)
{
    const noise *given = now->values;
    ramp colors;
    ramp_make(&colors, given->from, (scrim_list){0}, given->to);
    (given->kind == NOISE_GRAIN ? draw_grain : draw_smooth)(now, &colors, image);
}

static bool is_still(const scrim_generator_call *now)
{
    return ((const noise *)now->values)->speed == 0;
}

static bool is_opaque(const scrim_generator_call *now)
{
    const noise *given = now->values;
    return given->from[3] == 1 && given->to[3] == 1;
}

static const scrim_field noise_fields[] = {
    SCRIM_FIELD(noise, kind, .choices = SCRIM_NAMES("smooth", "grain"), .live = true,
                .help = "Clouds that change slowly, or each pixel by chance on each tick."),
    SCRIM_FIELD(noise, from, .meaning = SCRIM_COLOR, .initial = "[0, 0, 0, 1]", .live = true,
                .help = "The colour where it is lowest."),
    SCRIM_FIELD(noise, to, .meaning = SCRIM_COLOR, .initial = "[1, 1, 1, 1]", .live = true,
                .help = "The colour where it is highest."),
    SCRIM_FIELD(noise, size, .initial = "400", .min = FINEST_CELL, .max = PICTURE_MAX_SIDE, .unit = "pixels",
                .live = true, .help = "Of a smooth one's largest shapes."),
    SCRIM_FIELD(noise, detail, .initial = "4", .min = 1, .max = 8, .live = true,
                .help = "How many sizes of shape a smooth one has, each half the last."),
    SCRIM_FIELD(noise, contrast, .initial = "1", .max = 100, .live = true, .help = "At 0 it is one even colour."),
    SCRIM_FIELD(noise, speed, .initial = "0.25", .max = 100, .live = true,
                .help = "How often a second a smooth one changes wholly. At 0 either kind stands still."),
    SCRIM_FIELD(noise, phase, .min = -1e6, .max = 1e6, .live = true,
                .help = "How far a smooth one has changed at its start. Key this to vary its pace."),
};

static const scrim_generator noise_generator = {sizeof noise_generator, .draw = draw_noise, .is_still = is_still,
                                                .is_opaque = is_opaque};

const scrim_component_desc noise_desc =
    SCRIM_COMPONENT(noise, .name = "noise", SCRIM_FIELDS(noise_fields),
                    .implements = SCRIM_ROLES({"generator", &noise_generator}), .help = "Fills a layer by chance.");
