#include "files/file_field.h"

#include <assert.h>
#include <string.h>

#include "ecs/names.h"
#include "show/schedule.h"

typedef struct followed {
    scrim_entity entity; /* zero in a slot whose entity lacks the component */
    file_use *use;
} followed;

struct file_follower {
    file_library *library;
    scrim_world *world;
    const file_field *field;
    scrim_component component;
    uint32_t offset; /* of the path */
    scrim_watch *users, *depended_on[FILE_FIELD_MOST_DEPENDED_ON];
    ARRAY(followed) slots; /* by entity index */
};

file_follower *file_follower_create(file_library *library, scrim_world *world, const file_field *field)
{
    const char *slash = strchr(field->address, '/');
    char *component_name = text_format("%.*s", (int)(slash - field->address), field->address);
    scrim_component component = scrim_component_find(world, component_name);
    free(component_name);
    const scrim_component_desc *table = &ecs_type_of(world, component)->desc;
    const scrim_field *path = ecs_field_find(table->fields, table->field_count, slash + 1);
    assert(path && path->type == SCRIM_TEXT);
    file_follower *self = NEW(file_follower);
    *self = (file_follower){library, world, field, component, path->offset, scrim_watch_create(world, component)};
    for (size_t i = 0; i < COUNT_OF(self->depended_on) && field->depends_on[i]; i++)
        self->depended_on[i] = scrim_watch_create(world, (scrim_component){field->depends_on[i]});
    return self;
}

static void stop_using(file_follower *self, followed *slot)
{
    file_use_end(self->library, slot->use);
    *slot = (followed){0};
}

void file_follower_destroy(file_follower *self)
{
    for (size_t i = 0; i < self->slots.capacity; i++)
        stop_using(self, &self->slots.items[i]);
    ARRAY_FREE(self->slots);
    scrim_watch_destroy(self->users);
    for (size_t i = 0; i < COUNT_OF(self->depended_on) && self->depended_on[i]; i++)
        scrim_watch_destroy(self->depended_on[i]);
    free(self);
}

static void check_fit(const file_follower *self, const followed *slot, problems *found)
{
    const void *block = slot->use ? file_use_block(slot->use) : NULL;
    if (block && self->field->check)
        self->field->check(&(file_field_check){self->world, slot->entity, file_use_name(slot->use), block,
                                               file_library_failure_level(self->library), found});
}

static void give_block(void *context, scrim_entity user, problems *found)
{
    const file_follower *self = context;
    const file_field *field = self->field;
    const followed *slot = &self->slots.items[ecs_entity_index(user)];
    const void *block = slot->use ? file_use_block(slot->use) : NULL;
    if (!block) {
        if (!(field->seamless && slot->use && !file_use_is_settled(slot->use)))
            scrim_remove(self->world, user, field->result);
        return;
    }
    const void *const *known = scrim_get(self->world, user, field->result);
    if (!known || *known != block)
        ecs_type_assign(ecs_type_of(self->world, field->result), scrim_add(self->world, user, field->result), &block);
    check_fit(self, slot, found);
}

/* Its name is null if the entity wants nothing. */
static file_wish wish_of(const file_follower *self, scrim_entity user, const char *component, text_buffer *options,
                         problems *found)
{
    const file_field *field = self->field;
    const log_level level = file_library_failure_level(self->library);
    if (field->origin) {
        const file_field_check what = {self->world, user, .failure_level = level, .found = found};
        const void *origin = field->origin(&what, options);
        return (file_wish){field->reader, origin ? "" : NULL, options->data, origin};
    }
    const char *name = *(const char *const *)(component + self->offset);
    if (name && !*name)
        name = NULL;
    if (!name && field->required)
        problems_add(found, level, "%s/%s: it names no file", ecs_name_of(self->world, user), field->address);
    if (field->wish)
        field->wish(self->world, user, &name, options);
    return (file_wish){field->reader, name, options->data};
}

/* Gives an entity its slot, which one that has been destroyed may still hold. */
static followed *enlist(file_follower *self, scrim_entity user)
{
    ARRAY_RESERVE(self->slots, (size_t)ecs_entity_index(user) + 1);
    followed *slot = &self->slots.items[ecs_entity_index(user)];
    if (slot->entity.bits != user.bits)
        stop_using(self, slot);
    slot->entity = user;
    return slot;
}

static void forget(file_follower *self, scrim_entity user)
{
    const size_t index = ecs_entity_index(user);
    if (index < self->slots.capacity && self->slots.items[index].entity.bits == user.bits)
        stop_using(self, &self->slots.items[index]);
    scrim_remove(self->world, user, self->field->result);
}

static const char *component_of(const file_follower *self, scrim_entity user)
{
    const char *component = scrim_get(self->world, user, self->component);
    return !component && self->field->on_show ? ecs_type_of(self->world, self->component)->defaults : component;
}

static void follow(file_follower *self, scrim_entity user, problems *found)
{
    const char *component = component_of(self, user);
    if (!component) {
        forget(self, user);
        return;
    }
    followed *slot = enlist(self, user);
    text_buffer options = {0};
    const file_wish wish = wish_of(self, user, component, &options, found);
    if (!(wish.name && slot->use && file_use_matches(slot->use, &wish))) {
        followed next = {user};
        if (wish.name)
            next.use = file_use_begin(self->library, &wish, &(file_user){user, self->field->address, give_block, self});
        stop_using(self, slot);
        *slot = next;
    }
    free(options.data);
    give_block(self, user, found);
}

void file_follower_update(file_follower *self, problems *found)
{
    scrim_entity user;
    bool all = false;
    for (size_t i = 0; i < COUNT_OF(self->depended_on) && self->depended_on[i]; i++)
        while (scrim_watch_next(self->depended_on[i], &user))
            all = true;
    while (scrim_watch_next(self->users, &user))
        if (self->field->on_show)
            all = true;
        else if (all && scrim_get(self->world, user, self->component))
            enlist(self, user);
        else
            follow(self, user, found);
    if (all && self->field->on_show && (user = show_root(self->world)).bits)
        enlist(self, user);
    for (size_t i = 0; all && i < self->slots.capacity; i++)
        if (self->slots.items[i].entity.bits)
            follow(self, self->slots.items[i].entity, found);
}

void file_follower_review(const file_follower *self, problems *found)
{
    for (size_t i = 0; i < self->slots.capacity; i++) {
        const followed *slot = &self->slots.items[i];
        const char *component = slot->entity.bits ? component_of(self, slot->entity) : NULL;
        if (!component)
            continue;
        text_buffer options = {0};
        wish_of(self, slot->entity, component, &options, found);
        free(options.data);
        check_fit(self, slot, found);
    }
}
