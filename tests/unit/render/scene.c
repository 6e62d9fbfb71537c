#include "scene.h"

#include <math.h>
#include <stdio.h>

double random_between(uint64_t *seed, double low, double high)
{
    return low + (high - low) * random_below(seed, 1 << 24) / (1 << 24);
}

uint8_t *pixel_at(const picture *pixels, int x, int y)
{
    return pixels->planes[0] + y * pixels->strides[0] + x * 4;
}

picture *noise_picture(uint64_t *seed, picture_format format, int width, int height, bool opaque)
{
    picture *made = picture_create(format, width, height);
    made->opaque = format == PICTURE_RGBA8 ? opaque : format != PICTURE_BC3;
    for (size_t i = 0; i < picture_packed_size(format, width, height); i++)
        made->planes[0][i] = format == PICTURE_RGBA8 && opaque && i % 4 == 3 ? 255 : random_below(seed, 256);
    return made;
}

static void free_planes(void *block)
{
    for (int i = 0; i < 4; i++)
        free(((picture *)block)->planes[i]);
}

picture *noise_yuv(uint64_t *seed, picture_yuv yuv, int width, int height, bool opaque)
{
    picture *made = shared_create(sizeof *made, free_planes);
    *made = (picture){.format = PICTURE_YUV, .width = width, .height = height, .opaque = opaque, .yuv = yuv};
    const int size = yuv.depth > 8 ? 2 : 1;
    for (int plane = 0; plane < (opaque ? 3 : 4); plane++) {
        bool chroma = plane == 1 || plane == 2;
        int across = chroma && yuv.shift_x ? (width + 1) / 2 : width;
        int down = chroma && yuv.shift_y ? (height + 1) / 2 : height;
        made->strides[plane] = across * size;
        made->planes[plane] = memory_zeroed((size_t)across * down * size + PICTURE_PADDING);
        for (int i = 0; i < across * down; i++) {
            uint16_t value = random_below(seed, 1 << yuv.depth);
            memcpy(made->planes[plane] + i * size, &value, size);
        }
    }
    return made;
}

picture *flat_picture(int width, int height, const uint8_t color[4])
{
    picture *made = picture_create(PICTURE_RGBA8, width, height);
    made->opaque = color[3] == 255;
    for (int i = 0; i < width * height; i++)
        memcpy(made->planes[0] + i * 4, color, 4);
    return made;
}

picture *random_picture(uint64_t *seed, int largest)
{
    int width = 1 + (int)random_below(seed, random_below(seed, 6) ? largest : 5);
    int height = 1 + (int)random_below(seed, random_below(seed, 6) ? largest : 5);
    bool opaque = random_below(seed, 2);
    picture_format format = random_below(seed, PICTURE_BC3_YCOCG + 1);
    if (format != PICTURE_YUV)
        return noise_picture(seed, format, width, height, opaque);
    picture_yuv yuv = {.depth = random_below(seed, 2) ? 8 : 9 + (int)random_below(seed, 8)};
    yuv.shift_x = random_below(seed, 4) > 0;
    yuv.shift_y = (int)random_below(seed, 2);
    yuv.cosited_x = random_below(seed, 2);
    yuv.full_range = random_below(seed, 2);
    yuv.matrix = random_below(seed, 3);
    return noise_yuv(seed, yuv, width, height, opaque);
}

plan_pass *add_pass(frame_plan *plan, int width, int height, bool opaque)
{
    ARRAY_PUSH(plan->passes, (plan_pass){.key = plan->passes.count,
                                         .width = width,
                                         .height = height,
                                         .background = {0, 0, 0, opaque},
                                         .first_draw = plan->draws.count});
    return &ARRAY_LAST(plan->passes);
}

static plan_draw *add_draw(frame_plan *plan, plan_source source, uint32_t index, affine to_source)
{
    ARRAY_PUSH(
        plan->draws,
        (plan_draw){.source = source, .index = index, .to_source = to_source, .crop = {0, 0, 1, 1}, .opacity = 1});
    ARRAY_LAST(plan->passes).draw_count++;
    return &ARRAY_LAST(plan->draws);
}

plan_draw *add_color(frame_plan *plan, float red, float green, float blue, float alpha, affine to_source)
{
    plan_draw *added = add_draw(plan, SOURCE_COLOR, 0, to_source);
    memcpy(added->color, (float[]){red, green, blue, alpha}, sizeof added->color);
    return added;
}

plan_draw *add_texture(frame_plan *plan, const picture *texture, affine to_source)
{
    ARRAY_PUSH(plan->textures, shared_retain(texture));
    return add_draw(plan, SOURCE_TEXTURE, plan->textures.count - 1, to_source);
}

plan_draw *add_result(frame_plan *plan, uint32_t pass, affine to_source)
{
    return add_draw(plan, SOURCE_PASS, pass, to_source);
}

void add_mix(frame_plan *plan, uint32_t from, uint32_t to, float amount)
{
    const int size[2] = {plan->passes.items[from].width, plan->passes.items[from].height};
    plan_add_pass(plan, PASS_MIX, plan->passes.count, size);
    plan_add_input(plan, SOURCE_PASS, from);
    plan_add_input(plan, SOURCE_PASS, to);
    plan_add_details(plan, &amount, sizeof amount);
}

affine placed(double left, double top, double width, double height)
{
    return (affine){.xx = 1 / width, .x0 = -left / width, .yy = 1 / height, .y0 = -top / height};
}

affine turned(double x, double y, double width, double height, double radians)
{
    affine to_centre = {.xx = 1, .x0 = -x, .yy = 1, .y0 = -y};
    affine turn = {.xx = cos(radians), .xy = sin(radians), .yx = -sin(radians), .yy = cos(radians)};
    return affine_then(affine_then(to_centre, turn), placed(-width / 2, -height / 2, width, height));
}

static double random_length(uint64_t *seed, int texels)
{
    double length = texels * exp2(random_between(seed, -3, 3));
    return random_below(seed, 4) ? length : -length;
}

static affine random_map(uint64_t *seed, const plan_pass *pass, int width, int height)
{
    double x = random_between(seed, 0, pass->width), y = random_between(seed, 0, pass->height);
    double across = random_length(seed, width), down = random_length(seed, height);
    switch (random_below(seed, 5)) {
    case 0:
        return placed(floor(x - width / 2.0), floor(y - height / 2.0), width, height);
    case 1:
        return placed(0, 0, pass->width, pass->height);
    case 2:
        return turned(x, y, across, down, 0);
    default:
        return turned(x, y, across, down, random_between(seed, 0, 2 * M_PI));
    }
}

static void random_color(uint64_t *seed, float color[4])
{
    for (int c = 0; c < 4; c++)
        color[c] = (float)random_between(seed, 0, 1);
    if (random_below(seed, 2))
        color[3] = 1;
}

static void add_random_draw(frame_plan *plan, uint64_t *seed, bool gentle)
{
    picture *texture = random_picture(seed, 200);
    plan_draw *added =
        add_texture(plan, texture, random_map(seed, &ARRAY_LAST(plan->passes), texture->width, texture->height));
    shared_release(texture);
    if (!random_below(seed, 6)) {
        added->source = SOURCE_COLOR;
        random_color(seed, added->color);
    } else if (plan->passes.count > 1 && !random_below(seed, 3)) {
        added->source = SOURCE_PASS;
        added->index = random_below(seed, plan->passes.count - 1);
    }
    if (random_below(seed, 2))
        added->opacity = (float)random_between(seed, 0, 1);
    if (random_below(seed, 2))
        added->mode = random_below(seed, BLEND_MODE_COUNT);
    if (gentle && (added->mode == BLEND_COLOR_DODGE || added->mode == BLEND_COLOR_BURN))
        added->mode = BLEND_NORMAL;
    /* Noise is no valid premultiplied picture, so what it gives is only compared between runs. */
    if (!random_below(seed, 4))
        added->alpha = gentle || random_below(seed, 2) ? ALPHA_IGNORE : ALPHA_PREMULTIPLIED;
    if (!random_below(seed, 4))
        for (int side = 0; side < 4; side++)
            added->crop[side] = side < 2 ? random_between(seed, 0, 0.4) : random_between(seed, 0.6, 1);
}

void add_random_pass(frame_plan *plan, uint64_t *seed, int width, int height, bool gentle)
{
    random_color(seed, add_pass(plan, width, height, false)->background);
    for (uint32_t left = 1 + random_below(seed, 4); left > 0; left--)
        add_random_draw(plan, seed, gentle);
}

const picture *draw_with(const frame_plan *plan, renderer_desc desc)
{
    renderer *drawing = renderer_create(&desc);
    renderer_draw(drawing, plan);
    const picture *result = shared_retain(renderer_result(drawing, plan->passes.count - 1));
    renderer_destroy(drawing);
    return result;
}

const picture *draw(const frame_plan *plan)
{
    return draw_with(plan, (renderer_desc){.threads = 1});
}

static int gl_complaints;

static void complain(void *context, log_level level, const char *message)
{
    (void)context, (void)level;
    fprintf(stderr, "%s\n", message);
    gl_complaints++;
}

renderer *gl_renderer(void)
{
    return renderer_create(&(renderer_desc){.threads = 1, .backend = BACKEND_GL, .log = {complain}});
}

void check_gl_silent(void)
{
    const int count = gl_complaints;
    gl_complaints = 0;
    assert_int_equal(count, 0);
}

const picture *draw_on_gl(const frame_plan *plan)
{
    const picture *result = draw_with(plan, (renderer_desc){.threads = 1, .backend = BACKEND_GL, .log = {complain}});
    check_gl_silent();
    return result;
}

double worst_difference(const picture *a, const picture *b)
{
    assert_true(a->width == b->width && a->height == b->height);
    double worst = 0;
    for (int i = 0; i < a->width * a->height; i++) {
        const uint8_t *p = a->planes[0] + 4 * i, *q = b->planes[0] + 4 * i;
        for (int c = 0; c < 4; c++)
            worst = fmax(worst, c == 3 ? abs(p[3] - q[3]) : abs(p[c] * p[3] - q[c] * q[3]) / 255.0);
    }
    return worst;
}

bool same_pixels(const picture *a, const picture *b)
{
    return a->width == b->width && a->height == b->height &&
           !memcmp(a->planes[0], b->planes[0], picture_packed_size(PICTURE_RGBA8, a->width, a->height));
}
