#include "plan/bake.h"

#include <math.h>
#include <stddef.h>

/* Far beyond any stage, and small enough that what is drawn from it stays finite. */
static const float greatest_number = 1e15F;

/* Of the floats that a record begins with. */
static bool numbers_are_sound(const void *record, size_t bytes)
{
    bool sound = true;
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        sound &= fabsf(((const float *)record)[i]) <= greatest_number;
    return sound;
}

static bool is_unit(const float turn[4])
{
    return fabsf(turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] + turn[3] * turn[3] - 1) < 0.01F;
}

bool body_record_is_sound(const body_record *record)
{
    return numbers_are_sound(record, offsetof(body_record, flags)) && is_unit(record->turn);
}

bool joint_record_is_sound(const joint_record *record)
{
    return numbers_are_sound(record, sizeof *record) && is_unit(record->turn);
}

bool contact_record_is_sound(const contact_record *record, uint32_t body_count)
{
    return numbers_are_sound(record, offsetof(contact_record, bodies)) && record->bodies[0] < body_count &&
           record->bodies[1] < body_count;
}
