/* A routing's template, for those who make its content. */
#include "routing/layout.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "ecs/names.h"

enum { MOST_LINES = 4, LARGEST_FONT = 72 };

/* In font sizes: a monospaced column with some to spare, and a line. */
static const double column_width = 0.64, line_height = 1.3;

typedef struct label {
    char *lines[MOST_LINES];
    int count;
} label;

/* A way to set a label. */
typedef struct lettering {
    bool one_line, turned;
    double font_size;
} lettering;

/* XML has no way at all to write control characters, U+FFFE or U+FFFF. */
static void add_escaped(text_buffer *out, const char *text)
{
    static const char marks[] = "&<>";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;"};
    for (; *text; text++) {
        const char *mark = strchr(marks, *text);
        bool no_character = text_starts_with(text, "\xEF\xBF\xBE") || text_starts_with(text, "\xEF\xBF\xBF");
        if (mark)
            text_add(out, entities[mark - marks]);
        else
            text_add_bytes(out, no_character || (unsigned char)*text < ' ' ? " " : text, 1);
        text += no_character ? 2 : 0;
    }
}

/* A character of three bytes or more is taken to be a wide one. */
static int columns_of(const char *text)
{
    int columns = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        columns += *at >= 0xE0 ? 2 : (*at & 0xC0) != 0x80;
    return columns;
}

static label label_of(const scrim_world *world, const region *part)
{
    label made = {0};
    const int32_t *rect = part->rect, *own = GET(world, part->screen, screen)->resolution;
    const char *id = ecs_name_of(world, part->screen);
    if (*part->name)
        made.lines[made.count++] = text_copy(part->name);
    made.lines[made.count++] = own[0] == rect[2] && own[1] == rect[3]
                                   ? text_format("screen %s", id)
                                   : text_format("screen %s (%d × %d)", id, own[0], own[1]);
    made.lines[made.count++] = text_format("at %d, %d", rect[0], rect[1]);
    made.lines[made.count++] = text_format("%d × %d", rect[2], rect[3]);
    return made;
}

/* The way that allows the largest letters, where the plain one is not nearly as good: LED strips are long and thin. */
static lettering lettering_for(const label *words, double width, double height)
{
    int widest = 0, total = 0;
    for (int i = 0; i < words->count; i++) {
        widest = MAX(widest, columns_of(words->lines[i]));
        total += columns_of(words->lines[i]) + 3;
    }
    lettering best = {0};
    for (int way = 0; way < 4; way++) {
        lettering each = {.one_line = way & 1, .turned = way & 2};
        double across = ((each.one_line ? total : widest) + 2) * column_width;
        double down = ((each.one_line ? 1 : words->count) + 0.5) * line_height;
        each.font_size = each.turned ? MIN(height / across, width / down) : MIN(width / across, height / down);
        each.font_size = MIN(each.font_size, LARGEST_FONT);
        best = each.font_size > 1.5 * best.font_size ? each : best;
    }
    return best;
}

/* `box` is its left, top, right and bottom. */
static void add_label(text_buffer *out, const label *words, const int box[4])
{
    lettering way = lettering_for(words, box[2] - box[0], box[3] - box[1]);
    long size = MAX(lround(floor(way.font_size)), 1);
    text_add_format(out, "    <text transform=\"translate(%d %d)%s\" font-size=\"%ld\" fill=\"#fff\">",
                    (box[0] + box[2]) / 2, (box[1] + box[3]) / 2, way.turned ? " rotate(-90)" : "", size);
    for (int i = 0; i < words->count; i++) {
        double baseline = 0.35 + (way.one_line ? 0 : (i - (words->count - 1) / 2.0) * line_height);
        if (way.one_line && i)
            text_add(out, " · ");
        else
            text_add_format(out, "%s<tspan x=\"0\" y=\"%ld\">", i ? "</tspan>" : "", lround(baseline * (double)size));
        add_escaped(out, words->lines[i]);
    }
    text_add(out, "</tspan></text>\n");
}

/* Screens that show the very same region share its height, so that each label can be read. */
static void share_box(const region_list *regions, const region *part, int box[4])
{
    int before = 0, others = 0;
    ARRAY_EACH (each, *regions) {
        bool same = each != part && memcmp(each->rect, part->rect, sizeof part->rect) == 0;
        others += same;
        before += same && each < part;
    }
    int height = (box[3] - box[1]) / (others + 1);
    box[1] += before * height;
    box[3] = box[1] + height;
}

/* The line lies wholly inside the region, so that its outer edge is the region's. */
static void add_outline(text_buffer *out, const int32_t rect[4], const char *color)
{
    int line = MIN(rect[2], rect[3]) > 4 ? 2 : 0;
    text_add_format(out,
                    "    <rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\" fill-opacity=\"%s\" "
                    "stroke=\"%s\" stroke-width=\"%d\"/>\n",
                    rect[0] + line / 2, rect[1] + line / 2, rect[2] - line, rect[3] - line, color, line ? "0.3" : "1",
                    color, line);
}

static void add_regions(text_buffer *out, const scrim_world *world, const region_list *regions, const int canvas[2])
{
    static const char *const colors[] = {"#56b4e9", "#e69f00", "#00c08b", "#cc79a7", "#f0e442", "#ff6b4a"};
    text_add(out, "  <g id=\"regions\">\n");
    for (size_t i = 0; i < regions->count; i++)
        add_outline(out, regions->items[i].rect, colors[i % COUNT_OF(colors)]);
    text_add(out, "  </g>\n  <g id=\"labels\" font-family=\"monospace\" text-anchor=\"middle\">\n");
    ARRAY_EACH (part, *regions) {
        int box[4];
        if (!region_on_canvas(part, canvas, box))
            continue;
        share_box(regions, part, box);
        label words = label_of(world, part);
        add_label(out, &words, box);
        for (int i = 0; i < words.count; i++)
            free(words.lines[i]);
    }
    text_add(out, "  </g>\n");
}

static void refuse_id(const scrim_world *world, const char *id, scrim_status *status)
{
    text_guess guess = {.wanted = id};
    for (scrim_entity each = {0}; (each = ecs_name_next(world, each)).bits;)
        if (GET(world, each, routing))
            text_guess_offer(&guess, ecs_name_of(world, each));
    if (guess.best)
        status_set(status, "\"%s\" is not a routing; the nearest is \"%s\"", id, guess.best);
    else
        status_set(status, "\"%s\" is not a routing, and the show has none", id);
}

char *routing_svg(const scrim_world *world, const char *id, scrim_status *status)
{
    const routing *given = GET(world, ecs_name_find(world, id), routing);
    if (!given) {
        refuse_id(world, id, status);
        return NULL;
    }
    region_list regions = {0};
    int canvas[2];
    routing_lay_out(world, given, &regions, canvas);
    text_buffer out = {0};
    if (given->kind == ROUTING_DIRECT) {
        status_set(status, "\"%s\" is a direct routing, where each screen is its own canvas, so it has no map", id);
    } else if (routing_is_thrown(given)) {
        status_set(status, "\"%s\" throws its canvas from a camera, so it has no map; render the camera's view", id);
    } else if (!regions.count) {
        status_set(status, "\"%s\" reaches no screen, so it has no map", id);
    } else {
        text_add_format(&out,
                        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" "
                        "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\">\n  <title>",
                        canvas[0], canvas[1], canvas[0], canvas[1]);
        add_escaped(&out, id);
        text_add(&out, "</title>\n  <rect id=\"background\" width=\"100%\" height=\"100%\" fill=\"#111\"/>\n");
        add_regions(&out, world, &regions, canvas);
        text_add(&out, "</svg>\n");
    }
    ARRAY_FREE(regions);
    return out.data;
}
