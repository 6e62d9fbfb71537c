#include "media_kit.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOOK_AHEAD 6

disk_spy disk;

ssize_t pread(int fd, void *buf, size_t nbytes, off_t offset)
{
    struct stat facts;
    if (disk.blocked_size && fstat(fd, &facts) == 0 && facts.st_size == disk.blocked_size) {
        disk.reads_before_block = disk.reads;
        disk.blocked_readers++;
        while (facts.st_size == disk.blocked_size && !atomic_exchange(&disk.passes, 0))
            clock_sleep(NS_PER_MS);
        disk.blocked_readers--;
    }
    ssize_t got = syscall(SYS_pread64, fd, buf, nbytes, offset);
    disk.bytes += MAX(got, 0);
    disk.reads++;
    return got;
}

void shell(const char *format, ...)
{
    text_buffer command = {0};
    va_list arguments;
    va_start(arguments, format);
    text_add_arguments(&command, format, arguments);
    va_end(arguments);
    if (system(command.data) != 0)
        fail_msg("this failed: %s", command.data);
    free(command.data);
}

void make_from_pixels(const char *name, const uint8_t *pixels, int width, int height, int count, const char *rate,
                      const char *options)
{
    FILE *raw = fopen("pixels.raw", "wb");
    assert_int_equal(fwrite(pixels, (size_t)width * height * 4, (size_t)count, raw), count);
    assert_int_equal(fclose(raw), 0);
    ffmpeg("-f rawvideo -pix_fmt rgba -s %dx%d -r %s -i pixels.raw %s 'file:%s'", width, height, rate, options, name);
    file_remove("pixels.raw");
}

void make_counter(const char *name, int count, const char *rate, const char *options)
{
    size_t each = (size_t)COUNTER_WIDTH * COUNTER_HEIGHT;
    uint8_t *pixels = memory_zeroed(each * 4 * (size_t)count);
    for (size_t i = 0; i < each * (size_t)count; i++) {
        memset(pixels + 4 * i, (i / each) >> (i % COUNTER_WIDTH / 8) & 1 ? 255 : 0, 3);
        pixels[4 * i + 3] = 255;
    }
    make_from_pixels(name, pixels, COUNTER_WIDTH, COUNTER_HEIGHT, count, rate, options);
    free(pixels);
}

void make_flat(const char *name, const uint8_t rgba[4], int width, int height, const char *options)
{
    uint8_t *pixels = memory_zeroed((size_t)width * height * 4);
    for (int i = 0; i < width * height; i++)
        memcpy(pixels + 4 * i, rgba, 4);
    make_from_pixels(name, pixels, width, height, 1, "25", options);
    free(pixels);
}

const asset *must_probe(const char *path)
{
    scrim_status status;
    const asset *found = media_probe(path, &status);
    if (!found) {
        fail_msg("%s: %s", path, status.message);
        abort();
    }
    return found;
}

void assert_refused(const char *path, const char *cause)
{
    scrim_status status;
    assert_null(media_probe(path, &status));
    assert_contains(status.message, cause);
}

static double sample_of(const picture *from, int plane, int x, int y)
{
    const uint8_t *row = from->planes[plane] + y * from->strides[plane];
    return from->yuv.depth > 8 ? ((const uint16_t *)row)[x] : row[x];
}

static void yuv_pixel(const picture *from, int x, int y, double rgba[4])
{
    static const double reds[] = {0.2126, 0.299, 0.2627}, blues[] = {0.0722, 0.114, 0.0593};
    picture_yuv yuv = from->yuv;
    double unit = 1 << (yuv.depth - 8), top = (1 << yuv.depth) - 1, red = reds[yuv.matrix], blue = blues[yuv.matrix];
    double luma = yuv.full_range ? sample_of(from, 0, x, y) / top : (sample_of(from, 0, x, y) / unit - 16) / 219;
    double span = yuv.full_range ? top : 224 * unit;
    double cb = (sample_of(from, 1, x >> yuv.shift_x, y >> yuv.shift_y) - 128 * unit) / span;
    double cr = (sample_of(from, 2, x >> yuv.shift_x, y >> yuv.shift_y) - 128 * unit) / span;
    rgba[0] = luma + 2 * (1 - red) * cr;
    rgba[2] = luma + 2 * (1 - blue) * cb;
    rgba[1] = (luma - red * rgba[0] - blue * rgba[2]) / (1 - red - blue);
    rgba[3] = from->opaque ? 1 : sample_of(from, 3, x, y) / top;
}

static double between(int first, int second, int choice, int steps)
{
    return choice == 0 ? first : choice == 1 ? second : first + (second - first) * (choice - 1.0) / steps;
}

/* The first pixel of the block, and for HAP Q only its brightness. */
static void block_pixel(const picture *from, int x, int y, double rgba[4])
{
    static const int shifts[] = {11, 5, 0}, masks[] = {31, 63, 31};
    bool small = from->format == PICTURE_BC1;
    const uint8_t *alpha = from->planes[0] + y / 4 * from->strides[0] + x / 4 * (small ? 8 : 16);
    const uint8_t *colour = small ? alpha : alpha + 8;
    int first = colour[0] | colour[1] << 8, second = colour[2] | colour[3] << 8;
    for (int i = 0; i < 3; i++)
        rgba[i] = between(first >> shifts[i] & masks[i], second >> shifts[i] & masks[i], colour[4] & 3, 3) / masks[i];
    rgba[3] = small ? 1 : between(alpha[0], alpha[1], alpha[2] & 7, 7) / 255;
    if (from->format == PICTURE_BC3_YCOCG) {
        rgba[0] = rgba[1] = rgba[2] = rgba[3];
        rgba[3] = 1;
    }
}

void pixel_of(const picture *from, int x, int y, int rgba[4])
{
    double parts[4];
    if (from->format == PICTURE_YUV)
        yuv_pixel(from, x, y, parts);
    else if (from->format != PICTURE_RGBA8)
        block_pixel(from, x, y, parts);
    else
        for (int i = 0; i < 4; i++)
            parts[i] = from->planes[0][y * from->strides[0] + 4 * x + i] / 255.0;
    for (int i = 0; i < 4; i++)
        rgba[i] = (int)lround(CLAMP(parts[i], 0, 1) * 255);
}

void assert_pixel(const picture *from, int x, int y, const uint8_t rgba[4], int tolerance)
{
    int got[4];
    pixel_of(from, x, y, got);
    for (int i = 0; i < 4; i++)
        if (abs(got[i] - rgba[i]) > tolerance)
            fail_msg("the pixel is %d %d %d %d, not %d %d %d %d", got[0], got[1], got[2], got[3], rgba[0], rgba[1],
                     rgba[2], rgba[3]);
}

int number_of(const picture *counter)
{
    int number = 0, rgba[4];
    for (int bit = 0; bit < 16; bit++) {
        pixel_of(counter, 8 * bit + 4, COUNTER_HEIGHT / 2, rgba);
        number |= (rgba[1] > 127) << bit;
    }
    return number;
}

static void hear(void *context, log_level level, const char *message)
{
    player *self = context;
    if (self->errors + self->warnings == 0)
        snprintf(self->message, sizeof self->message, "%s", message);
    ++*(level == LOG_ERROR ? &self->errors : &self->warnings);
}

void player_start(player *self, frame_cache_desc desc)
{
    *self = (player){0};
    desc.log = (logger){hear, self};
    self->cache = frame_cache_create(&desc);
}

const picture *player_take(player *self, const asset *source, int64_t frame)
{
    frame_state state = frame_cache_wait(self->cache, source, frame, clock_now_ns() + 60 * NS_PER_SECOND);
    assert_int_not_equal(state, FRAME_LATE);
    const picture *got = NULL;
    if (state == FRAME_READY)
        assert_int_equal(frame_cache_get(self->cache, source, frame, &got), FRAME_READY);
    return got;
}

int player_number(player *self, const asset *source, int64_t frame)
{
    const picture *got = player_take(self, source, frame);
    int number = got ? number_of(got) : -1;
    shared_release(got);
    return number;
}

void add_needs(frame_need *needs, size_t *count, const asset *source, int64_t frame, int step, double due)
{
    for (int i = 0; i < LOOK_AHEAD && frame >= 0 && frame < source->frame_count; i++, frame += step)
        needs[(*count)++] = (frame_need){source, frame, due + i / 30.0};
}

int player_show(player *self, const asset *source, int64_t frame, int step)
{
    frame_need needs[LOOK_AHEAD];
    size_t count = 0;
    add_needs(needs, &count, source, frame, step, 0);
    frame_cache_expect(self->cache, needs, count);
    return player_number(self, source, frame);
}

const picture *first_picture(const char *path)
{
    const asset *source = must_probe(path);
    player once;
    player_start(&once, (frame_cache_desc){0});
    frame_cache_expect(once.cache, &(frame_need){source, 0, 0}, 1);
    const picture *got = player_take(&once, source, 0);
    frame_cache_destroy(once.cache);
    shared_release(source);
    if (!got) {
        fail_msg("%s", once.message);
        abort();
    }
    return got;
}

static void count_entry(void *context, const char *name)
{
    (void)name;
    ++*(int *)context;
}

static int count_entries(const char *folder)
{
    int count = 0;
    assert_true(folder_list(folder, count_entry, &count, NULL));
    return count;
}

int open_descriptors(void)
{
    return count_entries("/proc/self/fd");
}

int files_here(void)
{
    return count_entries(".");
}
