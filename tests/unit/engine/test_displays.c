/* Which display a name means, as displays come and go. */
#include "kit.h"

#include "windows/display.h"

static const display laptop = {"eDP-1", .main = true};
static const display left = {"HDMI-1", "EPSON PJ", "A1"}, right = {"HDMI-2", "EPSON PJ", "B2"};

typedef struct chooser {
    const char *name;
    display_memory memory;
    scrim_status status;
} chooser;

static const char *choose(chooser *self, display *all, size_t count)
{
    const display *found = display_choose(&(display_list){all, count}, self->name, &self->memory, &self->status);
    return found ? self->memory.last.connector : "none";
}

#define assert_chosen(self, wanted, ...) \
    assert_string_equal(choose(self, (display[]){__VA_ARGS__}, COUNT_OF(((display[]){__VA_ARGS__}))), wanted)

static display like(display model, const char *connector, const char *serial)
{
    memcpy(model.connector, connector, strlen(connector) + 1);
    memcpy(model.serial, serial, strlen(serial) + 1);
    return model;
}

static void a_name_is_a_connector_or_a_monitor_in_any_case(void **state)
{
    (void)state;
    assert_chosen(&(chooser){"hdmi-2"}, "HDMI-2", laptop, left, right);
    assert_chosen(&(chooser){"Epson PJ"}, "HDMI-1", laptop, left);
    assert_chosen(&(chooser){"epson pj b2"}, "HDMI-2", laptop, left, right);
    chooser partial = {"EPSON"};
    assert_chosen(&partial, "none", laptop, left);
    assert_contains(partial.status.message, "\"eDP-1\", \"HDMI-1\" (\"EPSON PJ A1\")");
}

static void a_name_that_twins_share_means_neither_even_when_one_goes(void **state)
{
    (void)state;
    chooser self = {"EPSON PJ"};
    assert_chosen(&self, "none", left, right);
    assert_contains(self.status.message, "several displays");
    assert_chosen(&self, "none", right);
}

static void a_monitor_is_followed_to_another_connector_but_never_to_its_twin(void **state)
{
    (void)state;
    chooser self = {"EPSON PJ"};
    assert_chosen(&self, "HDMI-1", laptop, left);
    assert_chosen(&self, "HDMI-1", laptop, right, left);
    assert_chosen(&self, "none", laptop, right);
    assert_contains(self.status.message, "has gone");
    assert_chosen(&self, "DP-1", right, like(left, "DP-1", "A1"));
}

static void twins_with_one_serial_number_or_none_are_told_apart_by_connector(void **state)
{
    (void)state;
    for (int i = 0; i < 2; i++) {
        const display first = like(left, "HDMI-1", i ? "" : "1"), second = like(left, "HDMI-2", i ? "" : "1");
        chooser self = {"EPSON PJ"};
        assert_chosen(&self, "HDMI-2", second);
        assert_chosen(&self, "HDMI-2", first, second);
        assert_chosen(&self, "none", first);
        assert_chosen(&self, "HDMI-2", first, second);
    }
}

static void a_monitor_with_no_twin_can_be_replaced_by_a_spare(void **state)
{
    (void)state;
    chooser self = {"EPSON PJ"};
    assert_chosen(&self, "HDMI-1", laptop, left);
    assert_chosen(&self, "none", laptop);
    assert_chosen(&self, "HDMI-2", laptop, right);
}

static void no_name_is_the_display_that_was_the_main_one_at_first(void **state)
{
    (void)state;
    chooser self = {""};
    display promoted = left;
    promoted.main = true;
    assert_string_equal(choose(&self, NULL, 0), "none");
    assert_chosen(&self, "eDP-1", left, laptop);
    assert_chosen(&self, "none", promoted);
    assert_chosen(&self, "eDP-1", promoted, laptop);
}

static void an_edid_gives_the_name_and_the_serial_number(void **state)
{
    (void)state;
    uint8_t edid[128] = {0, 255, 255, 255, 255, 255, 255, 0, [12] = 1, 2, 0, 128, [54] = 2, 58, 128, 0xfc};
    static const uint8_t name[18] = "\0\0\0\xfc\0EPSON PJ \n   ", serial[18] = "\0\0\0\xff\0X123456789012";
    memcpy(edid + 108, name, sizeof name);
    display found = {0};
    display_read_edid(&found, edid, 127);
    assert_string_equal(found.monitor, "");
    display_read_edid(&found, edid, sizeof edid);
    assert_string_equal(found.monitor, "EPSON PJ");
    assert_string_equal(found.serial, "2147484161");
    memcpy(edid + 72, serial, sizeof serial);
    display_read_edid(&found, edid, sizeof edid);
    assert_string_equal(found.serial, "X123456789012");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_is_a_connector_or_a_monitor_in_any_case),
        cmocka_unit_test(a_name_that_twins_share_means_neither_even_when_one_goes),
        cmocka_unit_test(a_monitor_is_followed_to_another_connector_but_never_to_its_twin),
        cmocka_unit_test(twins_with_one_serial_number_or_none_are_told_apart_by_connector),
        cmocka_unit_test(a_monitor_with_no_twin_can_be_replaced_by_a_spare),
        cmocka_unit_test(no_name_is_the_display_that_was_the_main_one_at_first),
        cmocka_unit_test(an_edid_gives_the_name_and_the_serial_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
