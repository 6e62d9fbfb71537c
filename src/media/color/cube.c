#include "media/cube.h"

#include <locale.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/shared.h"

enum { MOST_BYTES = 256 << 20, LONGEST_CURVE = 65536, LARGEST_CUBE = 129, MOST_NUMBERS = 3 };

static const char blanks[] = " \t";

typedef struct table_header {
    int size; /* 0 if the file has no such table */
    bool has_range;
    float low[3], high[3];
} table_header;

typedef struct parser {
    locale_t plain; /* a program that hosts Scrim may have set another */
    table_header curves, cube, domain;
    bool video_in, video_out;
    lut *made;
    lut_step *curve_step, *cube_step;
    int rows; /* read so far */
    scrim_status *status;
} parser;

static int rows_wanted(const parser *self)
{
    return self->curves.size + self->cube.size * self->cube.size * self->cube.size;
}

/* Some programs put commas between numbers, and some write them for decimal points. */
static void mend_commas(char *text)
{
    if (!strchr(text, ','))
        return;
    const bool decimal = !strchr(text, '.') && !strstr(text, ", ") && strpbrk(text, blanks);
    for (char *at = text; (at = strchr(at, ','));)
        *at = decimal ? '.' : ' ';
}

static bool read_numbers(const parser *self, char *text, float numbers[MOST_NUMBERS], int wanted)
{
    int count = 0;
    mend_commas(text += strspn(text, blanks));
    for (char *end; *text; text = end + strspn(end, blanks), count++) {
        const float number = strtof_l(text, &end, self->plain);
        if (end == text || (*end && !strchr(blanks, *end)) || !(fabsf(number) < 1e30f)) {
            const int size = (int)MIN(strcspn(text, blanks), 24);
            return text_is_utf8(text, (size_t)size)
                       ? status_fail(self->status, "\"%.*s\" is not a finite number", size, text)
                       : status_fail(self->status, "it is not the text of a .cube file");
        }
        if (count < wanted)
            numbers[count] = number;
    }
    return count == wanted ||
           status_fail(self->status, "there must be %d number%s, not %d", wanted, wanted == 1 ? "" : "s", count);
}

static bool read_size(const parser *self, char *text, table_header *table, int largest)
{
    float size[MOST_NUMBERS];
    if (!read_numbers(self, text, size, 1))
        return false;
    if (*size < 2 || *size > (float)largest || *size != floorf(*size))
        return status_fail(self->status, "the size must be a whole number from 2 to %d, not %g", largest, *size);
    table->size = (int)*size;
    return true;
}

static bool read_range(const parser *self, char *text, table_header *table)
{
    float ends[MOST_NUMBERS];
    if (!read_numbers(self, text, ends, 2))
        return false;
    *table = (table_header){table->size, true, {ends[0], ends[0], ends[0]}, {ends[1], ends[1], ends[1]}};
    return ends[1] - ends[0] > 1e-9f || status_fail(self->status, "the range must end above its start");
}

/* Programs add keywords of their own, which say nothing about the tables. */
static bool read_keyword(parser *self, const char *keyword, char *rest)
{
    if (!strcasecmp(keyword, "LUT_1D_SIZE"))
        return read_size(self, rest, &self->curves, LONGEST_CURVE);
    if (!strcasecmp(keyword, "LUT_3D_SIZE"))
        return read_size(self, rest, &self->cube, LARGEST_CUBE);
    if (!strcasecmp(keyword, "LUT_1D_INPUT_RANGE"))
        return read_range(self, rest, &self->curves);
    if (!strcasecmp(keyword, "LUT_3D_INPUT_RANGE"))
        return read_range(self, rest, &self->cube);
    if (!strcasecmp(keyword, "DOMAIN_MIN"))
        return read_numbers(self, rest, self->domain.low, 3);
    if (!strcasecmp(keyword, "DOMAIN_MAX"))
        return read_numbers(self, rest, self->domain.high, 3);
    self->video_in |= !strcasecmp(keyword, "LUT_IN_VIDEO_RANGE");
    self->video_out |= !strcasecmp(keyword, "LUT_OUT_VIDEO_RANGE");
    return true;
}

static void add_levels(lut *made, double scale, double offset)
{
    lut_add_matrix(made, (const double[3][4]){{scale, 0, 0, offset}, {0, scale, 0, offset}, {0, 0, scale, offset}});
}

/* The domain is that of the first table. */
static lut_step *add_table(const parser *self, lut_step_kind kind, const table_header *table, bool first)
{
    const table_header *range = table->has_range ? table : first ? &self->domain : NULL;
    return table->size
               ? lut_add_even(self->made, kind, table->size, range ? range->low : NULL, range ? range->high : NULL)
               : NULL;
}

static bool begin_tables(parser *self)
{
    if (!rows_wanted(self))
        return status_fail(self->status, "LUT_3D_SIZE or LUT_1D_SIZE must come before the table");
    for (int c = 0; c < 3; c++)
        if (!(self->domain.high[c] - self->domain.low[c] > 1e-9f))
            return status_fail(self->status, "DOMAIN_MAX, above this, must be greater than DOMAIN_MIN");
    if (self->video_in)
        add_levels(self->made, 876.0 / 1023, 64.0 / 1023);
    self->curve_step = add_table(self, LUT_CURVES, &self->curves, true);
    self->cube_step = add_table(self, LUT_CUBE, &self->cube, !self->curve_step);
    if (self->video_out)
        add_levels(self->made, 1023.0 / 876, -64.0 / 876);
    return true;
}

static bool read_row(parser *self, char *line)
{
    float rgb[MOST_NUMBERS];
    if (!read_numbers(self, line, rgb, 3) || (!self->rows && !begin_tables(self)))
        return false;
    if (self->rows == rows_wanted(self))
        return status_fail(self->status, "the table has more than the %d rows that its size calls for", self->rows);
    const int row = self->rows++, curve_rows = self->curves.size;
    for (int c = 0; c < 3; c++) {
        if (row < curve_rows)
            self->curve_step->table[c * curve_rows + row] = rgb[c];
        else
            self->cube_step->table[4 * (row - curve_rows) + c] = rgb[c];
    }
    return true;
}

static bool read_line(parser *self, char *line)
{
    line += strspn(line, blanks);
    size_t size = strcspn(line, "#\x1a");
    while (size && strchr(blanks, line[size - 1]))
        size--;
    line[size] = 0;
    if (!size)
        return true;
    if (self->rows || strchr("0123456789+-.", *line))
        return read_row(self, line);
    char *rest = line + strcspn(line, blanks);
    if (*rest)
        *rest++ = 0;
    return read_keyword(self, line, rest);
}

static bool read_lines(parser *self, char *text)
{
    for (int number = 1; *text; number++) {
        char *line = text;
        text += strcspn(text, "\r\n");
        const int ending = text[0] == '\r' && text[1] == '\n' ? 2 : *text != 0;
        *text = 0;
        text += ending;
        if (!read_line(self, line))
            return status_prefix(self->status, "line %d", number);
        if (!*text && self->rows < rows_wanted(self))
            return status_fail(self->status, "line %d: the file ends after %d of the table's %d rows", number,
                               self->rows, rows_wanted(self));
    }
    return self->rows || status_fail(self->status, "it is not a .cube file: it has no LUT_3D_SIZE or LUT_1D_SIZE");
}

/* All that matters is ASCII, so UTF-16 only needs its zeros dropped. */
static char *skip_encoding(char *text, size_t size)
{
    if (text_starts_with(text, "\xef\xbb\xbf"))
        return text + 3;
    if (!text_starts_with(text, "\xff\xfe") && !text_starts_with(text, "\xfe\xff"))
        return text;
    const int low = *text == '\xfe';
    size_t kept = 0;
    for (size_t at = 2; at + 1 < size; at += 2)
        text[kept++] = (char)(text[at + !low] ? '?' : text[at + low]);
    text[kept] = 0;
    return text;
}

const lut *cube_read(const char *path, scrim_status *status)
{
    text_buffer content = {0};
    parser self = {newlocale(LC_ALL_MASK, "C", (locale_t)0), .domain.high = {1, 1, 1}, .made = lut_create(),
                   .status = status};
    text_add(&content, "");
    const bool good =
        file_read(path, MOST_BYTES, &content, status) && read_lines(&self, skip_encoding(content.data, content.size));
    free(content.data);
    freelocale(self.plain);
    if (good)
        return self.made;
    shared_release(self.made);
    return NULL;
}
