/* A world's own copy of a component's field table. */
#pragma once

#include <scrim/world.h>

enum { ECS_MOST_COMPONENT_BYTES = 65536 };

/* Meanings that only Scrim's own tables have. Their numbers are stored nowhere, and follow the last public one. */
/* A list: keyframes by the address of a live field. See ecs/curves.h. */
#define ECS_CURVES ((scrim_meaning)(SCRIM_MAP + 1))
/* A record, saved as a list of its fields in order. Those left off the end have their defaults. */
#define ECS_TUPLE ((scrim_meaning)(SCRIM_MAP + 2))
/* float[8]: four points, saved as [[x, y], [x, y], [x, y], [x, y]]. */
#define ECS_QUAD ((scrim_meaning)(SCRIM_MAP + 3))

typedef struct ecs_preparer ecs_preparer;
/* Returns a shared block, or null. See ecs/prepare.h. */
typedef const void *ecs_prepare(const void *component, const ecs_preparer *with);

/* On an entity with some component, the default of a field of one that it needs. The texts are static, or null. */
typedef struct ecs_preset {
    const char *component, *field, *choice;
} ecs_preset;

/* A shared block (base/shared.h), immutable once installed. */
typedef struct ecs_type {
    /* A deep copy at today's sizes, whatever sizes it was given. `needs` and `implements` are never null. */
    scrim_component_desc desc;
    void *defaults; /* `desc.bytes` of them, zero until the maker fills them. The type releases their long values */
    bool derived;   /* worked out by the engine: in no file, schema or patch */
    bool built_in;  /* the engine reads its struct, so a plugin cannot replace it */
    bool show_wide; /* it describes a whole show or timeline, so no template may have it */
    bool root_only; /* only a document's root entity may have it */
    bool fleeting;  /* only a transient patch may set it */
    ecs_prepare *prepare;
    /* Like the table's `check`, for a rule that takes in the entity's other components. It may be null. */
    const char *(*check_entity)(const scrim_world *world, scrim_entity entity, scrim_status *status);
    ecs_preset preset;

    /* Where the component holds references to shared blocks: text, a list's items, and those in inline records. What
     * is nested inside a list is attached to the list's block instead. Storage retains and releases them. */
    const uint32_t *long_offsets;
    uint32_t long_count;
} ecs_type;

/* Refuses, naming the field, a table that is unsound: no name or one with '/', a name used twice, a field outside its
 * struct or of the wrong size for its type or meaning, a list without one item, a live list or record, deep nesting. A
 * component's only field may have the name "", and then stands for the whole component in a file. */
ecs_type *ecs_type_create(const scrim_component_desc *desc, scrim_status *status);

/* In a derived component's table, a member that points to any shared block. */
#define ECS_SHARED_FIELD(owner, member)                                                                           \
    {                                                                                                             \
        .size = sizeof(scrim_field), .name = #member, .offset = offsetof(owner, member), .bytes = sizeof(void *), \
        .type = SCRIM_TEXT, .optional = true                                                                      \
    }

/* Takes over the reference, and gives the type the handle `wanted`, or for zero one above all others. A name that is
 * known already keeps its handle, and its components are removed from every entity. All that the type needs or
 * implements must be installed before it; if not, it returns zero. */
scrim_component ecs_type_install(scrim_world *world, ecs_type *type, scrim_component wanted, scrim_status *status);

/* Null for a handle that is not in use. Handles are below ecs_type_limit(). */
const ecs_type *ecs_type_of(const scrim_world *world, scrim_component component);
uint32_t ecs_type_limit(const scrim_world *world);
/* Grows whenever a type is installed. */
uint64_t ecs_type_revision(const scrim_world *world);

bool ecs_type_implements(const ecs_type *type, const char *interface_name);
const scrim_field *ecs_field_find(const scrim_field *fields, uint32_t count, const char *name);
/* 2 to 4 for a vector, 8 for a quad, and otherwise 1. */
int ecs_field_axes(const scrim_field *field);

/* Replaces a component's bytes with `value`, retaining the new long values and releasing the old. */
void ecs_type_assign(const ecs_type *type, void *component, const void *value);
void ecs_type_release_values(const ecs_type *type, const void *component);
