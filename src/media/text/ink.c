#include "text/ink.h"

#include <math.h>
#include <string.h>

#include "base/shared.h"
#include "text/shadow.h"

enum { MOST_MEGAPIXELS = 36 }; /* an 8K screen, or 16384 rows of an HD one */

/* It is kept to the size of the letters, which bounds the work for each. */
static double outline_of(const lettering *style)
{
    return style->outline_color[3] > 0 ? MIN(style->outline, style->size) : 0;
}

/* It is given one glyph, with the pen at its origin. */
typedef void glyph_painter(cairo_t *pen, PangoFont *font, PangoGlyphString *glyph);

static void visit_glyphs(cairo_t *pen, const text_page *page, glyph_painter *paint)
{
    ARRAY_EACH (line, page->lines) {
        double x = line->x;
        for (GSList *each = line->glyphs->runs; each; each = each->next) {
            const PangoGlyphItem *run = each->data;
            for (int i = 0; i < run->glyphs->num_glyphs; i++) {
                PangoGlyphString glyph = {1, run->glyphs->glyphs + i, run->glyphs->log_clusters + i};
                cairo_move_to(pen, x, line->baseline);
                paint(pen, run->item->analysis.font, &glyph);
                x += pango_units_to_double(glyph.glyphs->geometry.width);
            }
        }
    }
}

/* As one path, letters that join have no seam, and no cache fills with a picture of each at every size. */
static void add_to_path(cairo_t *pen, PangoFont *font, PangoGlyphString *glyph)
{
    if (!glyph->glyphs->attr.is_color)
        pango_cairo_glyph_string_path(pen, font, glyph);
}

static void paint_if_colored(cairo_t *pen, PangoFont *font, PangoGlyphString *glyph)
{
    if (glyph->glyphs->attr.is_color)
        pango_cairo_show_glyph_string(pen, font, glyph);
}

/* One stroke along many glyphs would cost the square of the number that overlap. */
static void stroke_alone(cairo_t *pen, PangoFont *font, PangoGlyphString *glyph)
{
    add_to_path(pen, font, glyph);
    cairo_stroke(pen);
}

/* The letters are cut out of it, so that it does not show through those that are not solid. */
static void paint_outline(cairo_t *pen, const text_page *page, const lettering *style, cairo_pattern_t *letters)
{
    cairo_push_group_with_content(pen, CAIRO_CONTENT_ALPHA);
    cairo_set_line_width(pen, 2 * outline_of(style));
    cairo_set_line_join(pen, CAIRO_LINE_JOIN_ROUND);
    visit_glyphs(pen, page, stroke_alone);
    cairo_set_operator(pen, CAIRO_OPERATOR_DEST_OUT);
    cairo_set_source(pen, letters);
    cairo_paint(pen);
    cairo_pattern_t *shape = cairo_pop_group(pen);
    const float *color = style->outline_color;
    cairo_set_source_rgba(pen, color[0], color[1], color[2], color[3]);
    cairo_mask(pen, shape);
    cairo_pattern_destroy(shape);
}

static void paint_page(cairo_t *pen, const text_page *page, const lettering *style)
{
    cairo_push_group(pen);
    cairo_set_source_rgb(pen, style->color[0], style->color[1], style->color[2]);
    visit_glyphs(pen, page, add_to_path);
    cairo_fill(pen);
    visit_glyphs(pen, page, paint_if_colored);
    cairo_new_path(pen);
    cairo_pattern_t *letters = cairo_pop_group(pen);
    if (outline_of(style) > 0)
        paint_outline(pen, page, style, letters);
    cairo_set_operator(pen, CAIRO_OPERATOR_ADD);
    cairo_set_source(pen, letters);
    cairo_paint_with_alpha(pen, style->color[3]);
    cairo_pattern_destroy(letters);
}

/* Cairo's pixel is a native word with alpha at the top. */
static void order_as_rgba(picture *image)
{
    uint8_t *pixel = image->planes[0];
    for (size_t left = (size_t)image->width * (size_t)image->height; left > 0; left--, pixel += 4) {
        uint32_t word;
        memcpy(&word, pixel, sizeof word);
        word = GUINT32_TO_LE((word & 0xff00ff00) | (word >> 16 & 0xff) | (word & 0xff) << 16);
        memcpy(pixel, &word, sizeof word);
    }
}

static cairo_status_t paint_picture(picture *image, const double origin[2], const text_page *page,
                                    const lettering *style)
{
    memset(image->planes[0], 0, picture_packed_size(PICTURE_RGBA8, image->width, image->height));
    cairo_surface_t *surface = cairo_image_surface_create_for_data(image->planes[0], CAIRO_FORMAT_ARGB32, image->width,
                                                                   image->height, (int)image->strides[0]);
    cairo_t *pen = cairo_create(surface);
    cairo_translate(pen, -origin[0], -origin[1]);
    paint_page(pen, page, style);
    cairo_status_t result = cairo_status(pen);
    cairo_destroy(pen);
    cairo_surface_destroy(surface);
    order_as_rgba(image);
    return result;
}

/* It has a clear rim, so that filtering fades out at its edge. */
static void find_bounds(const text_page *page, const lettering *style, double bounds[4])
{
    double margin = 2 + outline_of(style);
    for (int axis = 0; axis < 2; axis++) {
        bounds[axis] = floor(page->ink[axis] - margin);
        bounds[axis + 2] = ceil(page->ink[axis + 2] + margin);
    }
    shadow_widen(style, bounds);
}

bool ink_draw(const text_page *page, const lettering *style, lettering_ink *ink, scrim_status *status)
{
    *ink = (lettering_ink){0};
    if (!page->lines.count)
        return true;
    double bounds[4];
    find_bounds(page, style, bounds);
    double width = bounds[2] - bounds[0], height = bounds[3] - bounds[1];
    if (MAX(width, height) > PICTURE_MAX_SIDE || width * height > MOST_MEGAPIXELS * 1e6)
        return status_fail(status,
                           "it would be %.0f by %.0f pixels, and the most is %d a side and %d million in all; "
                           "shorten the text or lower its size",
                           width, height, PICTURE_MAX_SIDE, MOST_MEGAPIXELS);
    picture *image = picture_create(PICTURE_RGBA8, (int)width, (int)height);
    cairo_status_t result = paint_picture(image, bounds, page, style);
    if (result != CAIRO_STATUS_SUCCESS) {
        shared_release(image);
        return status_fail(status, "it cannot be drawn: %s", cairo_status_to_string(result));
    }
    shadow_cast(style, image);
    *ink = (lettering_ink){image, (int)bounds[0], (int)bounds[1]};
    return true;
}
