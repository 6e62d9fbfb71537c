/* The values of a simulation that can be plotted, such as "crate/position/y" or "line/tension". */
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "show/physics/take.h"

typedef struct measure {
    scrim_entity entity;
    const char *name; /* after the entity's id and a slash */
    const char *unit;
    double rated; /* the entity's rated load, if this is what that rates; otherwise 0 */

    const struct quantity *quantity;
    uint32_t place;
} measure;

typedef ARRAY(measure) measure_list;

/* Appends those that an address names. One that stops short, such as an id or "ID/position", names all that it leads
 * to, and null names every value, by id. */
bool measures_find(const scrim_world *world, const physics_take *take, const char *address, measure_list *found,
                   scrim_status *status);
/* To free(). */
char *measure_address(const scrim_world *world, const measure *self);
/* On the frame at that place in the take. */
double measure_read(const measure *self, const physics_take *take, uint32_t frame);

/* Appends RFC 4180 text: a header with units, and a row for each frame. */
void measures_write_csv(const scrim_world *world, const physics_take *take, const measure_list *columns,
                        text_buffer *out);

/* The take of the bake with that id, or for null, of the only one. */
bool measures_take_of_bake(const scrim_world *world, const char *id, physics_take *take, scrim_status *status);
