/* What each effect adds to a 1080p frame on `cpu`, from the show's scene to the screen's pixels. */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/shared.h"
#include "base/text.h"
#include "edit/project.h"
#include "render/renderer.h"
#include "show/compose.h"
#include "show/run.h"

enum { WIDTH = 1920, HEIGHT = 1080, WARM_UP = 3, MOST_FRAMES = 41 };

static const double target_ms = 8;
/* Of the dearest blur with a wide radius, over the dearest with a narrow one. */
static const double target_growth = 1.1;

typedef struct trial {
    const char *name, *kind;
    const char *second_input; /* which is given the layer's own picture too */
    double radius;            /* of a blur */
} trial;

#define BLUR(radius)                                                                    \
    {                                                                                   \
        "Blur, radius " #radius, "\"fx.blur\": {\"radius\": " #radius "}", NULL, radius \
    }

static const trial trials[] = {
    {"Brightness and contrast", "\"fx.brightness_contrast\": {\"contrast\": 1.2}"},
    {"Levels, with gamma", "\"fx.levels\": {\"in_black\": 0.1, \"gamma\": 1.3}"},
    {"Hue and saturation", "\"fx.hue_saturation\": {\"hue\": 30}"},
    {"Invert", "\"fx.invert\": {}"},
    {"Chroma key", "\"fx.chroma_key\": {}"},
    {"Luma key", "\"fx.luma_key\": {}"},
    {"Crop with feather", "\"fx.crop\": {\"left\": 100, \"feather\": 50}"},
    {"Vignette", "\"fx.vignette\": {}"},
    {"Sharpen", "\"fx.sharpen\": {}"},
    {"Edge", "\"fx.edge\": {}"},
    {"Pixelate", "\"fx.pixelate\": {}"},
    {"Chromatic aberration", "\"fx.chromatic_aberration\": {}"},
    {"Mix", "\"fx.mix\": {}", "b"},
    {"Mask", "\"fx.mask\": {}", "mask"},
    {"Displace", "\"fx.displace\": {}", "map"},
    BLUR(1),
    BLUR(1.9),
    BLUR(2),
    BLUR(4),
    BLUR(16),
    BLUR(64),
    BLUR(256),
    BLUR(1000),
};

typedef struct cost {
    double wall_ms, processor_ms;
} cost;

typedef struct bench {
    renderer *drawing;
    picture *frames[2];
    int frame_count;
} bench;

static double processor_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static picture *noise_frame(uint32_t seed)
{
    picture *made = picture_create(PICTURE_RGBA8, WIDTH, HEIGHT);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT * 4; i++) {
        seed = seed * 1664525 + 1013904223;
        made->planes[0][i] = i % 4 == 3 ? 255 : seed >> 24;
    }
    made->opaque = true;
    return made;
}

static project *open_show(const trial *what)
{
    char *wires = what->second_input ? text_format("[null, \"e\"], [null, \"e\", \"%s\"]", what->second_input) : NULL;
    char *text = text_format("{\"scrim\": 1, \"entities\": {\"wall\": {\"screen\": {}}, \"e\": {%s},"
                             "\"a\": {\"gradient\": {}, \"chain\": {\"nodes\": [\"e\"], \"connections\": [%s]}}}}",
                             what->kind, wires ? wires : "");
    json_t *root = doc_json_parse(text, strlen(text), what->name, NULL);
    project *opened = project_create(&(project_desc){0});
    problems found = {0};
    project_read_json(opened, root, &found);
    project_update(opened, &found);
    if (found.list.count) {
        fprintf(stderr, "%s\n", found.list.items[0].text);
        exit(EXIT_FAILURE);
    }
    json_decref(root);
    free(text);
    free(wires);
    return opened;
}

static int compare_doubles(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

static double median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[count / 2];
}

/* The layer's picture is swapped for noise that changes each frame, as a video's would. */
static cost measure(const bench *self, const trial *what)
{
    project *opened = open_show(what);
    const scrim_world *snapshot = project_snapshot(opened);
    show_run *run = show_run_create(snapshot);
    entity_list views = {0};
    views_presented(snapshot, &views);
    shared_release(snapshot);
    show_run_tick(run, &(show_input){.command.verb = VERB_PLAY}, 1);
    composition composed = {0};
    double wall[MOST_FRAMES], processor[MOST_FRAMES];
    for (int i = -WARM_UP; i < self->frame_count; i++) {
        const int64_t began = clock_now_ns();
        const double used = processor_ms();
        composition_clear(&composed);
        compose_view(&composed, show_run_world(run), show_run_scene(run), views.items[0]);
        shared_release(composed.plan.textures.items[0]);
        composed.plan.textures.items[0] = shared_retain(self->frames[i & 1]);
        renderer_draw(self->drawing, &composed.plan);
        wall[MAX(i, 0)] = (double)(clock_now_ns() - began) / NS_PER_MS;
        processor[MAX(i, 0)] = processor_ms() - used;
    }
    composition_finish(&composed);
    ARRAY_FREE(views);
    show_run_destroy(run);
    project_destroy(opened);
    return (cost){median(wall, self->frame_count), median(processor, self->frame_count)};
}

int main(int count, char **arguments)
{
    const bool quick = count > 1 && text_equal(arguments[1], "--quick");
    bench self = {renderer_create(&(renderer_desc){0}), {noise_frame(1), noise_frame(2)}, quick ? 1 : MOST_FRAMES};
    const cost bare = measure(&self, &(trial){"None", "\"effect\": {}"});
    printf("On %s, a frame with no effect takes %.1f ms. Medians of %d frames, less that:\n\n",
           renderer_name(self.drawing), bare.wall_ms, self.frame_count);
    printf("| Effect | ms a frame | Processor ms | Target | |\n|---|---|---|---|---|\n");
    double blurs[2] = {0};
    for (const trial *each = trials; each < trials + COUNT_OF(trials); each++) {
        const cost whole = measure(&self, each);
        const double added = whole.wall_ms - bare.wall_ms;
        printf("| %s | %.1f | %.1f | %g ms | %s |\n", each->name, added, whole.processor_ms - bare.processor_ms,
               target_ms, added <= target_ms ? "met" : "missed");
        if (each->radius)
            blurs[each->radius > 4] = MAX(blurs[each->radius > 4], added);
    }
    printf("| Dearest blur above radius 4, over the dearest up to 4 | %.2f times | | %g times | %s |\n",
           blurs[1] / blurs[0], target_growth, blurs[1] <= target_growth * blurs[0] ? "met" : "missed");
    shared_release(self.frames[0]);
    shared_release(self.frames[1]);
    renderer_destroy(self.drawing);
    return 0;
}
