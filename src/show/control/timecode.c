#include "show/timecode.h"

#include <ctype.h>
#include <string.h>

enum { LABELS_DROPPED = 2 };

static int labels_in_second(timecode_rate rate)
{
    return rate == TIMECODE_24 ? 24 : rate == TIMECODE_25 ? 25 : 30;
}

static bool is_dropped(timecode label, timecode_rate rate)
{
    return rate == TIMECODE_30_DROP && label.minutes % 10 && label.seconds == 0 && label.frames < LABELS_DROPPED;
}

bool timecode_parse(const char *text, timecode *label)
{
    int parts[4];
    for (int i = 0; i < 4; i++) {
        if (i && (!*text || !strchr(":;.", *text++)))
            return false;
        if (!isdigit((unsigned char)*text))
            return false;
        parts[i] = *text++ - '0';
        if (isdigit((unsigned char)*text))
            parts[i] = parts[i] * 10 + *text++ - '0';
    }
    *label = (timecode){parts[0], parts[1], parts[2], parts[3]};
    return !*text && timecode_exists(*label, TIMECODE_30);
}

bool timecode_exists(timecode label, timecode_rate rate)
{
    return label.hours < 24 && label.minutes < 60 && label.seconds < 60 && label.frames < labels_in_second(rate) &&
           !is_dropped(label, rate);
}

int64_t timecode_frames(timecode label, timecode_rate rate)
{
    int64_t minutes = label.hours * 60 + label.minutes;
    int64_t dropped = rate == TIMECODE_30_DROP ? LABELS_DROPPED * (minutes - minutes / 10) : 0;
    int frames = is_dropped(label, rate) ? LABELS_DROPPED : label.frames;
    return (minutes * 60 + label.seconds) * labels_in_second(rate) + frames - dropped;
}

timecode timecode_label(int64_t frames, timecode_rate rate)
{
    timecode label = {0};
    int *const parts[] = {&label.hours, &label.minutes, &label.seconds, &label.frames};
    const int limits[] = {24, 60, 60, labels_in_second(rate)};
    for (int i = 0; i < 4; i++)
        for (*parts[i] = limits[i] - 1; *parts[i] && timecode_frames(label, rate) > frames;)
            --*parts[i];
    return label;
}

double timecode_fps(timecode_rate rate, bool pulled_down)
{
    bool slowed = rate == TIMECODE_30_DROP || (pulled_down && rate != TIMECODE_25);
    return labels_in_second(rate) / (slowed ? 1.001 : 1);
}
