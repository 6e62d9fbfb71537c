#include "sample.h"

#define FIELD(...)                               \
    {                                            \
        .size = sizeof(scrim_field), __VA_ARGS__ \
    }
#define TEXT_AT(at, ...) FIELD(.offset = (at), .bytes = sizeof(char *), .type = SCRIM_TEXT, __VA_ARGS__)

static void assert_refused(const sample *s, const scrim_component_desc *desc, const char *reason)
{
    uint64_t revision = ecs_type_revision(s->world);
    scrim_status status;
    assert_int_equal(try_install(s->world, desc, &status).id, 0);
    assert_contains(status.message, reason);
    assert_int_equal(ecs_type_revision(s->world), revision);
}

static void an_unsound_field_is_refused_by_name(void **state)
{
    static const scrim_field number = FIELD(.name = "", .bytes = 4, .type = SCRIM_INT32);
    static const scrim_field named = FIELD(.name = "n", .bytes = 4, .type = SCRIM_INT32);
    static const scrim_field endless =
        FIELD(.name = "b", .bytes = 16, .type = SCRIM_LIST, .fields = &endless, .field_count = 1);
    const struct {
        scrim_field field;
        const char *reason;
    } cases[] = {
        {TEXT_AT(8, .name = NULL), "field 2 has no name"},
        {TEXT_AT(8, .name = ""), "field 2 has no name"},
        {TEXT_AT(8, .name = "b/c"), "\"b/c\": a name cannot have '/'"},
        {TEXT_AT(8, .name = "a"), "\"a\": the name is used twice"},
        {TEXT_AT(0, .name = "b"), "\"b\": it overlaps \"a\""},
        {TEXT_AT(32, .name = "b"), "\"b\": it lies outside"},
        {TEXT_AT(UINT32_MAX - 7, .name = "b"), "\"b\": it lies outside"},
        {TEXT_AT(12, .name = "b"), "multiples of 8"},
        {TEXT_AT(8, .name = "b", .meaning = SCRIM_COLOR), "four floats"},
        {TEXT_AT(8, .name = "b", .meaning = SCRIM_MAP), "a map must be"},
        {TEXT_AT(8, .name = "b", .meaning = ECS_CURVES), "must be a list"},
        {TEXT_AT(8, .name = "b", .meaning = 99), "meaning, 99, is unknown"},
        {TEXT_AT(8, .name = "b", .choices = SCRIM_NAMES("x")), "choices are for"},
        {TEXT_AT(8, .name = "b", .fields = &number, .field_count = 1), "only a list or a record"},
        {FIELD(.name = "b", .offset = 8, .bytes = 4), "type, 0, is unknown"},
        {FIELD(.name = "b", .offset = 8, .bytes = 20, .type = SCRIM_FLOAT), "20 bytes is the wrong size"},
        {FIELD(.name = "b", .offset = 8, .bytes = 16, .type = SCRIM_DOUBLE), "16 bytes is the wrong size"},
        {FIELD(.name = "b", .offset = 8, .bytes = 4, .type = SCRIM_FLOAT, .meaning = SCRIM_PATH), "must be text"},
        {FIELD(.name = "b", .offset = 8, .bytes = 16, .type = SCRIM_LIST), "must describe one item"},
        {FIELD(.name = "b", .offset = 8, .bytes = 16, .type = SCRIM_LIST, .field_count = 1), "descriptor is null"},
        {FIELD(.name = "b", .offset = 8, .bytes = 16, .type = SCRIM_LIST, .fields = &number, .field_count = 1,
               .live = true),
         "cannot be live"},
        {FIELD(.name = "b", .offset = 8, .bytes = 4, .type = SCRIM_RECORD, .fields = &number, .field_count = 1),
         "each with a name"},
        {FIELD(.name = "b", .offset = 8, .bytes = 2, .type = SCRIM_RECORD, .fields = &named, .field_count = 1),
         "\"b\": field \"n\": it lies outside"},
        {endless, "nested more than"},
        {{.name = "b"}, "size of 0"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const scrim_field fields[] = {TEXT_AT(0, .name = "a"), cases[i].field};
        assert_refused(*state, TAG(.name = "bad", .bytes = 32, SCRIM_FIELDS(fields)), cases[i].reason);
    }
}

static void an_unsound_component_is_refused(void **state)
{
    const sample *s = *state;
    assert_refused(s, NULL, "descriptor is null");
    assert_refused(s, TAG(.name = ""), "has no name");
    assert_refused(s, TAG(.name = "a/b"), "component \"a/b\": a name cannot have '/'");
    assert_refused(s, TAG(.name = "a", .bytes = 1 << 20), "the most is");
    assert_refused(s, TAG(.name = "a", .field_count = UINT32_MAX), "at most 4096 fields");
    assert_refused(s, TAG(.name = "a", .is_interface = true, .bytes = 4), "an interface has no data");
    assert_refused(s, TAG(.name = "a", .needs = SCRIM_NAMES("later")), "component \"a\": it needs \"later\"");
    assert_refused(s, TAG(.name = "a", .implements = SCRIM_ROLES({"mark"})), "not a registered interface");
    assert_refused(s, TAG(.name = "shape"), "cannot replace each other");

    scrim_status status;
    assert_int_equal(ecs_type_install(s->world, ecs_type_create(TAG(.name = "a"), NULL), s->mark, &status).id, 0);
    assert_contains(status.message, "belongs to \"mark\"");
}

typedef struct part {
    float size[3];
    const char *note;
} part;

typedef struct whole {
    int64_t number;
    part inside;
    scrim_list parts;
} whole;

static void a_table_is_copied_deeply_and_its_long_values_are_found(void **state)
{
    const sample *s = *state;
    char word[] = "abc";
    scrim_field part_fields[] = {SCRIM_FIELD(part, size, .unit = word), SCRIM_FIELD(part, note, .initial = word)};
    scrim_field fields[] = {SCRIM_FIELD(whole, number, .help = word),
                            SCRIM_FIELD(whole, inside, SCRIM_FIELDS(part_fields)),
                            SCRIM_FIELD(whole, parts, SCRIM_ITEMS(part, SCRIM_FIELDS(part_fields)))};
    scrim_component_desc desc = SCRIM_COMPONENT(whole, .name = word, SCRIM_FIELDS(fields));
    scrim_component component = install(s->world, &desc);
    word[0] = 'x';
    memset(part_fields, 0, sizeof part_fields);

    const ecs_type *type = ecs_type_of(s->world, scrim_component_find(s->world, "abc"));
    assert_int_equal(ecs_type_limit(s->world), component.id + 1);
    assert_true(!type->desc.needs[0] && !type->desc.implements->interface_name);
    const scrim_field *item = ecs_field_find(type->desc.fields, type->desc.field_count, "parts")->fields;
    assert_string_equal(item->fields[0].unit, "abc");
    assert_string_equal(item->fields[1].initial, "abc");
    assert_true(ecs_field_axes(&item->fields[0]) == 3 && ecs_field_axes(&type->desc.fields[0]) == 1);
    assert_int_equal(type->long_count, 2);
    assert_int_equal(type->long_offsets[0], offsetof(whole, inside.note));
    assert_int_equal(type->long_offsets[1], offsetof(whole, parts));
}

static void descriptors_from_older_headers_are_read_at_their_own_size(void **state)
{
    const sample *s = *state;
    enum { OLD_FIELD = offsetof(scrim_field, initial), OLD_DESC = offsetof(scrim_component_desc, needs) };
    char *fields = memory_zeroed(2 * OLD_FIELD);
    for (int i = 0; i < 2; i++) {
        scrim_field field = spot_desc.fields[i];
        field.size = OLD_FIELD;
        memcpy(fields + i * OLD_FIELD, &field, OLD_FIELD);
    }
    scrim_component_desc desc = spot_desc;
    desc.size = OLD_DESC;
    desc.fields = (const scrim_field *)fields;
    const ecs_type *type = ecs_type_of(s->world, install(s->world, &desc));
    free(fields);
    assert_string_equal(type->desc.fields[1].name, "y");
    assert_false(type->desc.fields[1].live || ecs_type_implements(type, "shape"));
    assert_int_equal(type->desc.fields[1].size, sizeof(scrim_field));
}

static void descriptors_from_newer_headers_pass_unless_they_use_what_is_new(void **state)
{
    const sample *s = *state;
    struct {
        scrim_field known;
        uint64_t extra;
    } fields[] = {{spot_desc.fields[0]}, {spot_desc.fields[1]}};
    struct {
        scrim_component_desc known;
        uint64_t extra;
    } desc = {spot_desc};
    fields[0].known.size = fields[1].known.size = sizeof fields[0];
    desc.known.size = sizeof desc;
    desc.known.fields = &fields[0].known;
    assert_string_equal(ecs_type_of(s->world, install(s->world, &desc.known))->desc.fields[1].name, "y");
    fields[1].extra = 1;
    assert_refused(s, &desc.known, "field 2: its descriptor asks for something that only a newer Scrim has");
    desc.extra = 1;
    assert_refused(s, &desc.known, "a component: its descriptor asks");
}

static void replacing_a_table_keeps_its_handle_and_drops_its_values(void **state)
{
    const sample *s = *state;
    scrim_entity entity = create_with(s->world, s->spot);
    scrim_add(s->world, entity, s->mark);
    uint64_t revision = ecs_type_revision(s->world);
    assert_int_equal(install(s->world, TAG(.name = "spot", .bytes = 64)).id, s->spot.id);
    assert_true(ecs_type_revision(s->world) > revision);
    assert_true(!scrim_get(s->world, entity, s->spot) && scrim_get(s->world, entity, s->mark));
    assert_non_null(scrim_add(s->world, entity, s->spot));
    assert_int_equal(scrim_component_count(s->world, s->shape), 0);
    scrim_entity_destroy(s->world, entity);
    assert_int_equal(scrim_component_count(s->world, s->spot), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        sample_test(an_unsound_field_is_refused_by_name),
        sample_test(an_unsound_component_is_refused),
        sample_test(a_table_is_copied_deeply_and_its_long_values_are_found),
        sample_test(descriptors_from_older_headers_are_read_at_their_own_size),
        sample_test(descriptors_from_newer_headers_pass_unless_they_use_what_is_new),
        sample_test(replacing_a_table_keeps_its_handle_and_drops_its_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
