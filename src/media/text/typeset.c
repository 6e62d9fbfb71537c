#include "text/typeset.h"

#include <math.h>
#include <pango/pangofc-fontmap.h>

/* Characters times size. Pango measures in an int, which holds two million pixels. */
static const double most_run_pixels = 1e6;

PangoContext *typeset_context_create(const font_set *set)
{
    PangoFontMap *fonts = pango_cairo_font_map_new();
    if (font_set_config(set) && PANGO_IS_FC_FONT_MAP(fonts))
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(fonts), font_set_config(set));
    PangoContext *context = pango_font_map_create_context(fonts);
    g_object_unref(fonts);

    /* Neither the desktop's hinting nor its language may change a show's picture. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

static void set_font(PangoLayout *layout, const lettering *style)
{
    PangoFontDescription *font = pango_font_description_new();
    char **families = g_strsplit(*style->font ? style->font : "sans-serif", ",", -1);
    for (char **each = families; *each; each++)
        g_strstrip(*each);
    char *list = g_strjoinv(",", families);
    pango_font_description_set_family(font, list);
    pango_font_description_set_absolute_size(font, (double)style->size * PANGO_SCALE);
    pango_font_description_set_weight(font, style->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_style(font, style->italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    g_strfreev(families);
    g_free(list);
}

static PangoLayout *lay_out(PangoContext *fonts, const lettering *style, double width)
{
    PangoLayout *layout = pango_layout_new(fonts);
    set_font(layout, style);
    PangoAttrList *attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(false));
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_width(layout, style->wrap ? pango_units_from_double(width) : -1);
    char *valid = g_utf8_make_valid(style->text, -1);
    pango_layout_set_text(layout, valid, -1);
    g_free(valid);
    return layout;
}

/* Lines are placed here, not by Pango, for which "left" is the right in a right-to-left paragraph. They start on whole
 * pixels, which keeps them sharp. Returns the height of them all. */
static double stack_lines(text_page *page, const lettering *style, double left, double width)
{
    static const double shares[] = {[ALIGN_LEFT] = 0, [ALIGN_CENTER] = 0.5, [ALIGN_RIGHT] = 1};
    double top = 0, bottom = 0;
    for (GSList *each = pango_layout_get_lines_readonly(page->layout); each; each = each->next) {
        PangoRectangle ink, room;
        pango_layout_line_get_extents(each->data, &ink, &room);
        double x = left + shares[style->align] * (width - pango_units_to_double(room.width));
        if (ink.width > 0 && ink.height > 0)
            ARRAY_PUSH(page->lines, (text_line){each->data, round(x), top - pango_units_to_double(room.y)});
        bottom = top + pango_units_to_double(room.height);
        top += pango_units_to_double(room.height) * style->line_spacing;
    }
    return bottom;
}

static void add_ink(text_page *page, const text_line *line)
{
    PangoRectangle ink;
    pango_layout_line_get_extents(line->glyphs, &ink, NULL);
    double left = line->x + pango_units_to_double(ink.x), top = line->baseline + pango_units_to_double(ink.y);
    page->ink[0] = MIN(page->ink[0], left);
    page->ink[1] = MIN(page->ink[1], top);
    page->ink[2] = MAX(page->ink[2], left + pango_units_to_double(ink.width));
    page->ink[3] = MAX(page->ink[3], top + pango_units_to_double(ink.height));
}

static bool is_bounded(const lettering *style, scrim_status *status)
{
    if (!lettering_fits(style, status))
        return false;
    long characters = g_utf8_strlen(style->text, -1);
    return (double)characters * style->size <= most_run_pixels ||
           status_fail(status, "%ld characters at size %g are too much to draw; shorten the text or lower its size",
                       characters, style->size);
}

bool typeset(PangoContext *fonts, const lettering_need *need, text_page *page, scrim_status *status)
{
    static const double shares[] = {[VALIGN_TOP] = 0, [VALIGN_MIDDLE] = 0.5, [VALIGN_BOTTOM] = 1};
    const lettering *style = &need->style;
    if (!is_bounded(style, status))
        return false;
    double width = (double)style->box[0] * need->canvas[0], height = (double)style->box[1] * need->canvas[1];
    *page = (text_page){lay_out(fonts, style, width), .ink = {INFINITY, INFINITY, -INFINITY, -INFINITY}};
    double used = stack_lines(page, style, (need->canvas[0] - width) / 2, width);
    double top = (need->canvas[1] - height) / 2 + shares[style->valign] * (height - used);
    ARRAY_EACH (line, page->lines) {
        line->baseline = round(line->baseline + top);
        add_ink(page, line);
    }
    return true;
}

void text_page_finish(text_page *page)
{
    g_object_unref(page->layout);
    ARRAY_FREE(page->lines);
}
