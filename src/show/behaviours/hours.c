#include "behaviours/hours.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

enum { EVERY_DAY = 0x7F, NOON = DAY_MINUTES / 2 };

static bool is_letter(char c)
{
    return isalpha((unsigned char)c) && !(c & 0x80);
}

static void skip(const char **at, const char *these)
{
    *at += strspn(*at, these);
}

/* Passes over the first of the "|"-separated words that comes next, in any letter case. A word of letters must end. */
static bool take(const char **at, const char *words)
{
    const char *text = *at + strspn(*at, " \t");
    for (const char *word = words; *word; word += *word == '|') {
        size_t length = strcspn(word, "|"), same = 0;
        while (same < length && tolower((unsigned char)text[same]) == (unsigned char)word[same])
            same++;
        if (same == length && !(is_letter(word[0]) && is_letter(text[length]))) {
            *at = text + length;
            return true;
        }
        word += length;
    }
    return false;
}

static bool take_dash(const char **at)
{
    return take(at, "-|\xE2\x80\x93|\xE2\x80\x94|to|till|until|through");
}

static void skip_separators(const char **at)
{
    do
        skip(at, " \t\r\n,;&");
    while (take(at, "and|from"));
}

/* From 0, or -1. */
static int take_day(const char **at)
{
    static const char *const names[] = {"mondays|monday|mon|mo",
                                        "tuesdays|tuesday|tues|tue|tu",
                                        "wednesdays|wednesday|weds|wed|we",
                                        "thursdays|thursday|thurs|thur|thu|th",
                                        "fridays|friday|fri|fr",
                                        "saturdays|saturday|sat|sa",
                                        "sundays|sunday|sun|su"};
    for (int day = 0; day < 7; day++) {
        if (take(at, names[day])) {
            skip(at, ".");
            return day;
        }
    }
    return -1;
}

/* A day, a range of them or a word for several, as bits; or 0. */
static int take_day_range(const char **at)
{
    if (take(at, "daily|every day|everyday"))
        return EVERY_DAY;
    if (take(at, "weekdays|weekday"))
        return 0x1F;
    if (take(at, "weekends|weekend"))
        return 0x60;
    int day = take_day(at);
    if (day < 0)
        return 0;
    const char *after = *at;
    int last = take_dash(&after) ? take_day(&after) : -1, days = 1 << day;
    if (last >= 0)
        *at = after;
    while (last >= 0 && day != last) {
        day = (day + 1) % 7;
        days |= 1 << day;
    }
    return days;
}

static int take_days(const char **at)
{
    int days = 0;
    for (int more; (more = take_day_range(at)); skip_separators(at)) {
        days |= more;
        take(at, ":");
    }
    return days;
}

typedef struct clock_time {
    int minute;
    bool twelve_hour; /* it said am or pm */
    bool unclear;     /* it could be either */
} clock_time;

static int take_digits(const char **at, int *number)
{
    int count = 0;
    for (*number = 0; count < 5 && isdigit((unsigned char)**at); count++)
        *number = *number * 10 + *(*at)++ - '0';
    return count;
}

static bool take_digital_time(const char **at, clock_time *time)
{
    skip(at, " \t");
    bool padded = **at == '0';
    int hour, minute = 0, digits = take_digits(at, &hour);
    if (digits == 4) {
        minute = hour % 100;
        hour /= 100;
    } else if (digits < 1 || digits > 2) {
        return false;
    } else if (**at && strchr(":.h", **at) && isdigit((unsigned char)(*at)[1])) {
        ++*at;
        if (take_digits(at, &minute) != 2)
            return false;
    }
    bool pm = take(at, "pm|p.m.|p.m"), am = !pm && take(at, "am|a.m.|a.m"), on_dial = hour >= 1 && hour <= 12;
    bool marked = take(at, "h") || padded || digits == 4;
    *time =
        (clock_time){(am || pm ? hour % 12 + 12 * pm : hour) * 60 + minute, am || pm, on_dial && !am && !pm && !marked};
    return minute < 60 && time->minute <= DAY_MINUTES && (on_dial || !time->twelve_hour);
}

static bool take_time(const char **at, clock_time *time)
{
    bool noon = take(at, "noon|midday");
    *time = (clock_time){noon ? NOON : 0};
    return noon || take(at, "midnight") || take_digital_time(at, time);
}

static bool take_span(const char **at, hours_span *span, scrim_status *status)
{
    const char *start = *at;
    clock_time from, to;
    if (!take_time(at, &from) || !take_dash(at) || !take_time(at, &to))
        return status_fail(status,
                           "must be days and times such as \"Mon-Fri 9:00-17:30, Sat 10am-2pm\"; "
                           "\"%.40s\" is neither",
                           start);
    if (from.unclear && to.twelve_hour) /* "1-5pm" and "9-5pm" both mean the last such hour before the end */
        from.minute = (to.minute + DAY_MINUTES - 1 - (to.minute + DAY_MINUTES - 1 - from.minute) % NOON) % DAY_MINUTES;
    if (to.unclear && to.minute <= from.minute && (from.twelve_hour || from.minute < NOON + 60))
        return status_fail(status,
                           "\"%.*s\" could end in the morning or the evening; write the end like 17:00, "
                           "05:00 or 5pm",
                           (int)(*at - start), start);
    span->from = (int16_t)(from.minute % DAY_MINUTES);
    span->minutes = (int16_t)((to.minute - span->from + DAY_MINUTES - 1) % DAY_MINUTES + 1);
    return true;
}

bool hours_parse(const char *text, hours *self, scrim_status *status)
{
    *self = (hours){0};
    int days = EVERY_DAY;
    for (skip_separators(&text); *text; skip_separators(&text)) {
        const char *start = text;
        int named = take_days(&text);
        if (!*text && self->count) /* "9-17 Mon-Fri" must not be read as open all day on those */
            return status_fail(
                status, "\"%.40s\" has no times after it; write days first, as in \"Sat 10-16, Sun all day\"", start);
        days = named ? named : days;
        if (named && take(&text, "closed|off")) {
            for (size_t i = 0; i < self->count; i++)
                self->spans[i].days &= (uint8_t)~days;
            continue;
        }
        hours_span span = {(uint8_t)days, 0, DAY_MINUTES};
        if (*text && !take(&text, "all day") && !take_span(&text, &span, status))
            return false;
        if (self->count == MOST_SPANS)
            return status_fail(status, "may have at most %d spans of time", MOST_SPANS);
        self->spans[self->count++] = span;
    }
    return true;
}

bool hours_are_open(const hours *self, int minute)
{
    for (const hours_span *span = self->spans; span < self->spans + self->count; span++) {
        int since = (minute - span->from + WEEK_MINUTES) % WEEK_MINUTES;
        if (span->days >> (since / DAY_MINUTES) & 1 && since % DAY_MINUTES < span->minutes)
            return true;
    }
    return false;
}
