#include "kit.h"

#include <math.h>

#include "base/memory.h"
#include "base/shared.h"
#include "base/text.h"
#include "isf/isf_file.h"

static isf_file *parse(const char *header, scrim_status *status)
{
    char *quoted = requoted(header), *text = text_format("/*{%s}*/\nvoid main() {}", quoted);
    isf_file *file = isf_file_parse(&(isf_text){"a.fs", text, strlen(text)}, NULL, status);
    free(quoted);
    free(text);
    return file;
}

static isf_file *parse_input(const char *members)
{
    char *header = text_format("'INPUTS': [{'NAME': 'x', %s}]", members);
    scrim_status status;
    isf_file *file = parse(header, &status);
    if (!file)
        fail_msg("%s", status.message);
    free(header);
    return file;
}

static void a_range_always_holds_its_default(void **state)
{
    (void)state;
    static const struct {
        const char *members, *initial;
        double min, max;
    } cases[] = {
        {"'TYPE': 'float', 'MIN': -1, 'MAX': 2, 'DEFAULT': 0.5", "0.5", -1, 2},
        {"'TYPE': 'float', 'MIN': 0, 'MAX': 1, 'DEFAULT': 5", "5", 0, 5},
        {"'TYPE': 'float', 'MIN': 3, 'MAX': 2", "2", 2, 3},
        {"'TYPE': 'float', 'min': '+1.', 'DEFAULT': null", "1", 1, INFINITY},
        {"'TYPE': 'float'", "0", -INFINITY, INFINITY},
        {"'TYPE': 'long', 'MIN': 1, 'MAX': 9, 'DEFAULT': 2.2", "2", 1, 9},
        {"'TYPE': 'long', 'VALUES': [2, 3, 4], 'LABELS': ['2', '3', '4'], 'DEFAULT': 3", "3", 2, 4},
        {"'TYPE': 'point2D', 'MIN': [0, -5], 'MAX': [9, 6], 'DEFAULT': [1, 2]", "[1, 2]", -5, 9},
        {"'TYPE': 'color', 'DEFAULT': [2, 0.5, -1]", "[1, 0.5, 0, 1]", 0, 0},
        {"'TYPE': 'bool', 'DEFAULT': True", "true", 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        isf_file *file = parse_input(cases[i].members);
        assert_string_equal(file->fields->initial, cases[i].initial);
        assert_true(file->fields->min == cases[i].min && file->fields->max == cases[i].max);
        shared_release(file);
    }
}

static void every_choice_of_a_menu_has_a_name_of_its_own(void **state)
{
    (void)state;
    isf_file *file = parse_input(
        "'TYPE': 'long', 'LABEL': 'Mod\xE9', 'VALUES': [9, 4, 4, -2], 'LABELS': ['On', 'on', ''], 'DEFAULT': 4");
    static const char *const names[] = {"On", "on (2)", "4", "-2"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(file->fields->choices[i], names[i]);
    assert_null(file->fields->choices[COUNT_OF(names)]);
    assert_memory_equal(file->program->uniforms->menu, ((int32_t[]){9, 4, 4, -2}), 4 * sizeof(int32_t));
    assert_string_equal(file->fields->initial, "\"on (2)\"");
    assert_string_equal(file->fields->help, "Mod\xC3\xA9");
    shared_release(file);
}

static void a_formula_gives_a_side_within_bounds(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int side;
    } cases[] = {
        {"$WIDTH", 100},
        {" 1 + 2 * 3 - 8 / 4 / 2 ", 6},
        {"(1 + 2) * -3 + 2 ** 3 ^ 2", 503},
        {"max(floor($HEIGHT / $x), 1, 3) % 7", 6},
        {"$WIDTH * .29", 29},
        {"pow(2, ceil(log2($WIDTH)))", 128},
        {"0 - $x", 1},
        {"0 / 0", 1},
        {"1 / 0", SHADER_MOST_SIDE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *header = text_format(
            "'INPUTS': [{'NAME': 'x', 'TYPE': 'float'}], 'PASSES': [{'TARGET': 't', 'WIDTH': '%s'}]", cases[i].text);
        isf_file *file = parse(header, NULL);
        assert_non_null(file);
        int size[2];
        shader_step_size(file->program, file->program->steps, &(shader_value){{2.5f}}, (int[]){100, 50}, size);
        assert_int_equal(size[0], cases[i].side);
        assert_int_equal(size[1], 50);
        shared_release(file);
        free(header);
    }
}

static void assert_refused(const char *header, const char *message)
{
    scrim_status status;
    assert_null(parse(header, &status));
    assert_contains(status.message, message);
}

static void a_fault_in_a_header_is_told_with_its_line(void **state)
{
    (void)state;
    assert_refused("'A': 'two\nlines',\n'B': ]", "a.fs:3: the header is not JSON");
    assert_refused("\n'INPUTS': 3", "a.fs:2: INPUTS must be a list");
    assert_refused("'INPUTS': [\n{'NAME': 'x',\n'TYPE': 'cube'}]", "a.fs:3: the TYPE of \"x\" must be");
    assert_refused("'INPUTS': [\n{'NAME': 'a b', 'TYPE': 'float'}]", "a.fs:2: \"a b\" cannot be the name");
    assert_refused("'INPUTS': [{'NAME': 'TIME', 'TYPE': 'float'}]", "\"TIME\" cannot be the name");
    assert_refused("'INPUTS': [{'NAME': 'x', 'TYPE': 'bool'}],\n'PASSES': [\n{'TARGET': 'x'}]",
                   "a.fs:3: the name \"x\" is used twice");
    assert_refused("'PASSES': [{'TARGET': 't',\n'HEIGHT': '$y'}]", "a.fs:2: HEIGHT \"$y\": $y is not $WIDTH");
    assert_refused("'PASSES': [{'TARGET': 't', 'WIDTH': 'floor(1'}]", ") is expected at its end");
    assert_refused("'IMPORTED': {'sky': {'PATH': ['a', 'b']}}", "\"sky\" needs the PATH of one image");
}

static void assert_bounded(const char *key, const char *members, int most, const char *message)
{
    text_buffer header = {0};
    text_add_format(&header, "'%s': [", key);
    for (int i = 0; i <= most; i++) {
        char *whole = text_format("%s]", header.data);
        isf_file *file = i == most ? parse(whole, NULL) : NULL;
        assert_true(i < most || file);
        shared_release(file);
        free(whole);
        text_add_format(&header, "{'NAME': 'n%d', %s},", i, members);
    }
    text_add(&header, "]");
    assert_refused(header.data, message);
    free(header.data);
}

static void counts_are_bounded(void **state)
{
    (void)state;
    assert_bounded("INPUTS", "'TYPE': 'float'", SHADER_MOST_VALUES, "at most 256 value inputs");
    assert_bounded("INPUTS", "'TYPE': 'image'", SHADER_MOST_IMAGES, "at most 32 images");
    assert_bounded("PASSES", "'TARGET': 't'", SHADER_MOST_STEPS, "at most 64 passes");
}

static void a_file_that_is_cut_short_or_mistyped_is_read_or_refused_with_a_line(void **state)
{
    (void)state;
    char *whole = requoted("/*{'INPUTS': [{'NAME': 'm', 'TYPE': 'long', 'VALUES': [1, -.5e1], 'LABELS': ['a\\\\']},\n"
                           "{'NAME': 'i', 'TYPE': 'image'}], // note\n'IMPORTED': {'p': {'PATH': 'p.png'}},\n"
                           "'PASSES': [{'TARGET': 't', 'WIDTH': 'max($m, -2) ** 2'}]}*/\n"
                           "#version 120\nlayout(location = 0) out vec4 o; void main() { gl_FragData[0] = o; } /**/");
    static const char typos[] = "\"'\\/*{}[](),:.-$#\r\xE9";
    size_t size = strlen(whole), refused = 0;
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        char *text = text_copy(whole);
        text[random_below(&seed, size)] = typos[random_below(&seed, sizeof typos - 1)];
        scrim_status status;
        isf_text given = {"a.fs", text, round % 4 ? size : random_below(&seed, size)};
        isf_file *file = isf_file_parse(&given, NULL, &status);
        assert_true(file || (text_starts_with(status.message, "a.fs:") && strchr("123456", status.message[5])));
        refused += !file;
        shared_release(file);
        free(text);
    }
    assert_in_range(refused, 500, 1900);
    free(whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_range_always_holds_its_default),
        cmocka_unit_test(every_choice_of_a_menu_has_a_name_of_its_own),
        cmocka_unit_test(a_formula_gives_a_side_within_bounds),
        cmocka_unit_test(a_fault_in_a_header_is_told_with_its_line),
        cmocka_unit_test(counts_are_bounded),
        cmocka_unit_test(a_file_that_is_cut_short_or_mistyped_is_read_or_refused_with_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
