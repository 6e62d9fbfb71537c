#include "edit/fonts.h"

#include "ecs/curves.h"
#include "ecs/names.h"
#include "media/fonts.h"
#include "plan/lettering.h"
#include "show/compose.h"

static void review_font(const font_set *fonts, const scrim_world *world, scrim_entity entity, const char *font,
                        const logger *log)
{
    scrim_status missing;
    if (!font_set_has(fonts, font, &missing))
        log_say(log, LOG_WARNING, "%s/text/font: %s", ecs_name_of(world, entity), missing.message);
}

static void review_text(const font_set *fonts, const scrim_world *world, scrim_entity entity, const logger *log)
{
    review_font(fonts, world, entity, GET(world, entity, lettering)->font, log);
    const keys *keyed = GET(world, entity, keys);
    for (size_t i = 0; keyed && i < keyed->curves.count; i++) {
        const curve *each = (const curve *)keyed->curves.items + i;
        if (each->place.component.id == COMPONENT_lettering && each->place.offset == offsetof(lettering, font))
            for (size_t key = 0; key < each->key_count; key++)
                review_font(fonts, world, entity, each->keys[key].value.text, log);
    }
}

void fonts_review(const scrim_world *world, const char *show_folder, const logger *log)
{
    entity_list texts = {0};
    entities_with(world, lettering_desc.name, &texts);
    font_set *fonts = font_set_create(show_folder);
    ARRAY_EACH (each, texts)
        review_text(fonts, world, *each, log);
    font_set_destroy(fonts);
    ARRAY_FREE(texts);
}
