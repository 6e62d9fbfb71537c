/* Making media with the ffmpeg command, and reading pictures back. */
#pragma once

#include "kit.h"

#include <stdatomic.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/shared.h"
#include "base/thread.h"
#include "media/frame_cache.h"
#include "media/probe.h"

#define H264 "-c:v libx264 -preset veryfast -crf 12 -pix_fmt yuv420p"
#define LONG_GOP H264 " -g 250 -sc_threshold 0 -bf 3"
#define COUNTER_WIDTH 128
#define COUNTER_HEIGHT 64

PRINTF_LIKE(1) void shell(const char *format, ...);
#define ffmpeg(...) shell("ffmpeg -nostdin -v error -y " __VA_ARGS__)

/* Writes RGBA pixels to `name`, through ffmpeg's output options. */
void make_from_pixels(const char *name, const uint8_t *pixels, int width, int height, int count, const char *rate,
                      const char *options);
/* A video whose frames show their own number as 16 black or white bars. */
void make_counter(const char *name, int count, const char *rate, const char *options);
void make_flat(const char *name, const uint8_t rgba[4], int width, int height, const char *options);

const asset *must_probe(const char *path);
void assert_refused(const char *path, const char *cause);

/* One pixel of any picture, worked out independently of the renderer. */
void pixel_of(const picture *from, int x, int y, int rgba[4]);
void assert_pixel(const picture *from, int x, int y, const uint8_t rgba[4], int tolerance);
int number_of(const picture *counter);

/* A cache, and what it has logged. */
typedef struct player {
    frame_cache *cache;
    atomic_int errors, warnings;
    char message[512]; /* the first */
} player;

void player_start(player *self, frame_cache_desc desc);
/* Waits for a listed frame. Returns a reference, or null if it failed. */
const picture *player_take(player *self, const asset *source, int64_t frame);
/* Likewise, but the number that it shows, or -1. */
int player_number(player *self, const asset *source, int64_t frame);
/* Adds `frame`, due at `due`, and the next few at steps of `step`. */
void add_needs(frame_need *needs, size_t *count, const asset *source, int64_t frame, int step, double due);
/* Lists a frame and the next few, and returns the number that it shows. */
int player_show(player *self, const asset *source, int64_t frame, int step);
/* The first frame of a file. */
const picture *first_picture(const char *path);

/* This program's pread() counts what is read, and blocks on a file of `blocked_size` bytes while that is set. */
typedef struct disk_spy {
    atomic_llong bytes, reads, blocked_size, blocked_readers;
    atomic_llong reads_before_block; /* the count when the last reader was blocked */
    atomic_llong passes;             /* set it to 1 to let one blocked read through */
} disk_spy;

extern disk_spy disk;

int open_descriptors(void);
int files_here(void);
#define assert_eventually(condition)                                                \
    for (int64_t give_up_ns = clock_now_ns() + 60 * NS_PER_SECOND; !(condition);) { \
        assert_true(clock_now_ns() < give_up_ns);                                   \
        clock_sleep(NS_PER_MS);                                                     \
    }
