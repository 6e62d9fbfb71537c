#include "text/letterer.h"

#include "base/text.h"
#include "media/fonts.h"
#include "text/ink.h"

enum { REMEMBERED = 256 };

struct letterer {
    font_set *available;
    PangoContext *fonts;
    logger log;
    uint64_t met[REMEMBERED]; /* hashes, of which the oldest is forgotten */
    size_t met_count;
};

letterer *letterer_create(const char *show_folder, logger log)
{
    letterer *self = NEW(letterer);
    self->available = font_set_create(show_folder);
    self->fonts = typeset_context_create(self->available);
    self->log = log;
    return self;
}

void letterer_destroy(letterer *self)
{
    g_object_unref(self->fonts);
    font_set_destroy(self->available);
    free(self);
}

static bool is_news(letterer *self, const char *topic, const char *subject)
{
    uint64_t hash = text_hash(topic) * 31 + text_hash(subject);
    for (size_t i = 0; i < MIN(self->met_count, REMEMBERED); i++)
        if (self->met[i] == hash)
            return false;
    self->met[self->met_count++ % REMEMBERED] = hash;
    return true;
}

bool letterer_follow_fonts(letterer *self)
{
    if (!font_set_follow(self->available))
        return false;
    g_object_unref(self->fonts);
    self->fonts = typeset_context_create(self->available);
    return true;
}

bool letterer_draw(letterer *self, const lettering_need *need, lettering_ink *ink, scrim_status *status)
{
    scrim_status missing;
    if (is_news(self, "font", need->style.font) && !font_set_has(self->available, need->style.font, &missing))
        log_say(&self->log, LOG_WARNING, "%s/text/font: %s", need->name, missing.message);
    text_page page;
    bool good = typeset(self->fonts, need, &page, status);
    if (good) {
        if (pango_layout_get_unknown_glyphs_count(page.layout) && is_news(self, "glyphs", need->name))
            log_say(&self->log, LOG_WARNING, "%s/text/text: some of its characters are in no installed font",
                    need->name);
        good = ink_draw(&page, &need->style, ink, status);
        text_page_finish(&page);
    }
    if (!good && is_news(self, "failure", need->name))
        log_say(&self->log, LOG_WARNING, "%s/text: %s", need->name, status->message);
    return good;
}
