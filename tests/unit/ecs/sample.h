/* A small world for the tests of the component core. */
#pragma once

#include "kit.h"

#include "base/memory.h"
#include "base/shared.h"
#include "ecs/world.h"

typedef struct spot {
    int32_t x, y;
} spot;

typedef struct label {
    int32_t number;
    const char *text;
} label;

/* `spot` and `label` implement `shape`, and `mark` is a tag. `glow` is a passing spot, and `shape` needs it. A new spot
 * has x = 7, and a new label says "untitled". */
typedef struct sample {
    scrim_world *world;
    scrim_component glow, shape, spot, label, mark;
} sample;

extern const scrim_component_desc spot_desc, label_desc;
extern const int spot_methods;

sample sample_create(void);
int sample_enter(void **state);
int sample_leave(void **state);
#define sample_test(test) cmocka_unit_test_setup_teardown(test, sample_enter, sample_leave)

/* Gives a spot or a label its defaults. */
scrim_component try_install(scrim_world *world, const scrim_component_desc *desc, scrim_status *status);
scrim_component install(scrim_world *world, const scrim_component_desc *desc);
#define TAG(...) (&(scrim_component_desc){.size = sizeof(scrim_component_desc), __VA_ARGS__})
#define TERMS(...) ((const scrim_term[]){__VA_ARGS__, {NULL, 0}})
#define NONE ((scrim_component){0})

/* An entity of no kind with one component. */
scrim_entity create_with(scrim_world *world, scrim_component component);
void set_label(const sample *s, scrim_entity entity, const char *text);

#define assert_change(watch, change, entity)                          \
    do {                                                              \
        scrim_entity told;                                            \
        assert_int_equal(scrim_watch_next((watch), &told), (change)); \
        assert_int_equal(told.bits, (entity).bits);                   \
    } while (0)
#define assert_quiet(watch) assert_change(watch, SCRIM_NO_CHANGE, (scrim_entity){0})
