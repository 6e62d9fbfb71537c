#include "base/headroom.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#include "base/memory.h"
#include "base/text.h"

enum { ALWAYS_FITS_BYTES = 16 << 20, LINE_BYTES = 1024 };

/* What follows `label` on the first line that begins with it, without the line's end. False if there is none. */
static bool find_line(const char *path, const char *label, char rest[LINE_BYTES])
{
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool found = false;
    for (char line[LINE_BYTES]; !found && fgets(line, sizeof line, file);) {
        found = text_starts_with(line, label);
        line[strcspn(line, "\n")] = 0;
        if (found)
            snprintf(rest, LINE_BYTES, "%s", line + strlen(label));
    }
    fclose(file);
    return found;
}

static uint64_t bytes_in(const char *path, const char *label, uint64_t if_unknown)
{
    char text[LINE_BYTES], *unit;
    if (!find_line(path, label, text))
        return if_unknown;
    const uint64_t number = strtoull(text, &unit, 10);
    return unit == text ? if_unknown : text_equal(unit, " kB") ? number << 10 : number;
}

static uint64_t left_under(uint64_t limit, const char *usage_label)
{
    return limit - MIN(limit, bytes_in("/proc/self/status", usage_label, 0));
}

static uint64_t process_limit(int resource)
{
    struct rlimit set;
    return getrlimit(resource, &set) == 0 && set.rlim_cur != RLIM_INFINITY ? set.rlim_cur : UINT64_MAX;
}

/* The lowest of those of its group and of the groups around that, as systemd and containers set them. */
static uint64_t group_limit(void)
{
    char group[LINE_BYTES];
    uint64_t lowest = UINT64_MAX;
    for (char *end = find_line("/proc/self/cgroup", "0::", group) ? strchr(group, 0) : NULL; end;
         end = strrchr(group, '/')) {
        *end = 0;
        char *path = text_format("/sys/fs/cgroup%s/memory.max", group);
        const uint64_t limit = bytes_in(path, "", UINT64_MAX);
        lowest = MIN(lowest, limit);
        free(path);
    }
    return lowest;
}

bool headroom_has(uint64_t bytes, scrim_status *status)
{
    if (bytes <= ALWAYS_FITS_BYTES)
        return true;
    const uint64_t swap = bytes_in("/proc/meminfo", "SwapFree:", 0);
    const uint64_t bounds[] = {
        bytes_in("/proc/meminfo", "MemAvailable:", UINT64_MAX - swap) + swap,
        left_under(process_limit(RLIMIT_AS), "VmSize:"),
        left_under(process_limit(RLIMIT_DATA), "VmData:"),
        left_under(group_limit(), "RssAnon:"),
    };
    uint64_t left = UINT64_MAX;
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        left = MIN(left, bounds[i]);
    return bytes <= left || status_fail(status, "it needs about %llu MiB more memory, and only %llu MiB is to be had",
                                        (unsigned long long)(bytes >> 20), (unsigned long long)(left >> 20));
}

void headroom_exhausted(const char *what)
{
    fprintf(stderr, "error: out of %s\n", what);
    _Exit(EXIT_FAILURE);
}
