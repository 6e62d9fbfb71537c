/* Field tables: a component's one description, which loading, saving, validation, undo, keys and the network read. */
#ifndef SCRIM_FIELD_H
#define SCRIM_FIELD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <scrim/status.h>

/* A 32-bit index and a 32-bit generation. Zero is no entity, and a destroyed entity's handle stays invalid. */
typedef struct scrim_entity {
    uint64_t bits;
} scrim_entity;

typedef struct scrim_rate {
    int64_t num, den;
} scrim_rate;

/* Text and lists are long values: Scrim owns them, and they are read-only. Change one with scrim_set_field(). */
typedef struct scrim_list {
    const void *items;
    size_t count;
} scrim_list;

typedef enum scrim_type {
    SCRIM_BOOL = 1,
    SCRIM_INT32, /* also an enum; with `choices` it is saved by name */
    SCRIM_INT64,
    SCRIM_FLOAT,
    SCRIM_DOUBLE,
    SCRIM_RATE,      /* scrim_rate */
    SCRIM_TEXT,      /* const char * */
    SCRIM_REFERENCE, /* scrim_entity */
    SCRIM_LIST,      /* scrim_list of `fields[0]` */
    SCRIM_RECORD,    /* a struct with `fields` */
} scrim_type;

/* What a value stands for, where its C type does not say. */
typedef enum scrim_meaning {
    SCRIM_PLAIN,
    SCRIM_COLOR,   /* float[4] with straight alpha */
    SCRIM_PATH,    /* text: a file, relative to the show */
    SCRIM_ADDRESS, /* text: entity/component/field */
    SCRIM_JSON,    /* text: any JSON value */
    SCRIM_MAP,     /* a list of records whose first field is text, saved as an object of their second fields */
} scrim_meaning;

typedef struct scrim_field {
    uint32_t size;
    const char *name;
    uint32_t offset, bytes; /* an array of 2 to 4 floats or int32_t is a vector */
    scrim_type type;
    scrim_meaning meaning;

    const char *initial; /* the default, as JSON; without one it is zero, empty or the first choice */
    double min, max;     /* the range of each number, if min < max. Either may be infinite */
    const char *unit, *help;
    bool live;     /* may be keyed and overridden */
    bool optional; /* may be null, and is by default: text is then NULL, and a number is min - 1 */
    bool unique;   /* text that no two entities may share */
    bool flat;     /* a vector of three that may be given as two */

    const char *const *choices; /* the names of 0, 1, 2..., ending with NULL */

    const char *target; /* the component or interface that a reference's entity should have */
    bool owned;         /* the entity referred to is copied and deleted with this one */
    bool acyclic;       /* following this reference may never lead back */

    const struct scrim_field *fields;
    uint32_t field_count;
} scrim_field;

/* That a component implements an interface, with the table of functions that the interface asks for, if any. */
typedef struct scrim_role {
    const char *interface_name;
    const void *methods; /* must outlive the world */
} scrim_role;

typedef struct scrim_component_desc {
    uint32_t size;
    const char *name; /* no '/'; a plugin's should have a prefix, such as "acme.fog" */
    const char *help;
    uint32_t bytes; /* of its struct, which is plain data; 0 for a tag */
    const scrim_field *fields;
    uint32_t field_count;

    const char *const *needs;     /* components that a show adds with this one, ending with NULL */
    const scrim_role *implements; /* ending with a zeroed one */

    bool is_interface; /* has no data, and stands for every component that implements it. They inherit its `needs` */
    bool exclusive;    /* of an interface: a show's entity has at most one component that implements it */
    bool passing;      /* state of a running show: systems may write it, and it is never saved or undone */

    /* A rule across fields. Returns NULL, or the name of the field at fault, with the reason in `status`. */
    const char *(*check)(const void *value, scrim_status *status);
} scrim_component_desc;

#ifndef __cplusplus
// clang-format off
#define SCRIM_TYPE_OF(value) _Generic((value),                                                  \
    bool: SCRIM_BOOL, int32_t: SCRIM_INT32, uint32_t: SCRIM_INT32, int32_t *: SCRIM_INT32,      \
    int64_t: SCRIM_INT64, float: SCRIM_FLOAT, float *: SCRIM_FLOAT, double: SCRIM_DOUBLE,       \
    scrim_rate: SCRIM_RATE, const char *: SCRIM_TEXT, scrim_entity: SCRIM_REFERENCE,            \
    scrim_list: SCRIM_LIST, default: SCRIM_RECORD)

/* One line of a table: SCRIM_FIELD(blend, opacity, .initial = "1", .max = 1, .live = true, .help = "...") */
#define SCRIM_FIELD(owner, member, ...)                                                         \
    {.size = sizeof(scrim_field), .name = #member, .offset = offsetof(owner, member),           \
     .bytes = sizeof(((owner *)0)->member), .type = SCRIM_TYPE_OF(((owner *)0)->member), __VA_ARGS__}

/* In a list's line, what it holds: SCRIM_FIELD(chain, nodes, SCRIM_ITEMS(scrim_entity, .owned = true)) */
#define SCRIM_ITEMS(item, ...)                                                                  \
    .field_count = 1, .fields = &(const scrim_field){                                           \
        .size = sizeof(scrim_field), .name = "", .bytes = sizeof(item),                         \
        .type = SCRIM_TYPE_OF(*(item *)0), __VA_ARGS__} /* NOLINT(*-macro-parentheses) */

#define SCRIM_FIELDS(table) .fields = (table), .field_count = sizeof(table) / sizeof((table)[0])
#define SCRIM_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SCRIM_ROLES(...) ((const scrim_role[]){__VA_ARGS__, {NULL, NULL}})
#define SCRIM_COMPONENT(owner, ...) {.size = sizeof(scrim_component_desc), .bytes = sizeof(owner), __VA_ARGS__}
// clang-format on
#endif

#endif
