#include "base/shared.h"
#include "kit.h"
#include "live/backlog.h"

typedef struct bench {
    backlog queue;
    packet_coding *coding;
    AVPacket *packet;
} bench;

static void open_bench(bench *self, enum AVCodecID codec)
{
    backlog_init(&self->queue);
    self->coding = packet_coding_create();
    self->coding->parameters->codec_id = codec;
    self->packet = av_packet_alloc();
}

static void close_bench(bench *self)
{
    backlog_close(&self->queue);
    assert_null(backlog_take(&self->queue, self->packet));
    assert_true(shared_is_sole(self->coding));
    backlog_finish(&self->queue);
    shared_release(self->coding);
    av_packet_free(&self->packet);
}

static int put(bench *self, int64_t number, bool key, int size, int64_t now_ns)
{
    assert_int_equal(av_new_packet(self->packet, size), 0);
    self->packet->pts = number;
    self->packet->flags = key ? AV_PKT_FLAG_KEY : 0;
    return backlog_put(&self->queue, self->packet, self->coding, now_ns);
}

static int64_t take(bench *self)
{
    shared_release(backlog_take(&self->queue, self->packet));
    int64_t number = self->packet->pts;
    av_packet_unref(self->packet);
    return number;
}

static void a_decoder_that_keeps_up_gets_every_packet(void **state)
{
    (void)state;
    bench self;
    open_bench(&self, AV_CODEC_ID_H264);
    for (int i = 0; i < 3 * BACKLOG_PACKETS; i++) {
        assert_int_equal(put(&self, i, i % 5 == 0, 10, i * BACKLOG_LATE_NS / 2), 0);
        if (i)
            assert_int_equal(take(&self), i - 1);
    }
    close_bench(&self);
}

static void one_that_falls_behind_jumps_to_the_next_keyframe(void **state)
{
    (void)state;
    bench self;
    open_bench(&self, AV_CODEC_ID_H264);
    for (int i = 0; i < 10; i++)
        assert_int_equal(put(&self, i, i == 0, 10, i * BACKLOG_LATE_NS), 0);
    assert_int_equal(take(&self), 0);
    assert_int_equal(put(&self, 10, true, 10, 10 * BACKLOG_LATE_NS), 9);
    assert_int_equal(take(&self), 10);
    close_bench(&self);
}

static void only_the_newest_of_frames_that_stand_alone_is_kept(void **state)
{
    (void)state;
    bench self;
    open_bench(&self, AV_CODEC_ID_MJPEG);
    for (int i = 0; i < 4; i++)
        assert_int_equal(put(&self, i, false, 10, 0), i > 0);
    assert_int_equal(take(&self), 3);
    close_bench(&self);
}

static void with_no_keyframe_it_is_bounded_and_then_waits_for_one(void **state)
{
    (void)state;
    static const int sizes[] = {10, BACKLOG_BYTES / 4 + 1}, room[] = {BACKLOG_PACKETS, 4};
    for (int kind = 0; kind < 2; kind++) {
        bench self;
        open_bench(&self, AV_CODEC_ID_H264);
        for (int i = 0; i < room[kind]; i++)
            assert_int_equal(put(&self, i, false, sizes[kind], 0), 0);
        assert_int_equal(put(&self, -1, false, 10, 0), room[kind] + 1);
        assert_int_equal(put(&self, -2, false, 10, 0), 1);
        assert_int_equal(put(&self, 7000, true, 10, 0), 0);
        assert_int_equal(put(&self, 7001, false, 10, 0), 0);
        assert_int_equal(take(&self), 7000);
        close_bench(&self);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_decoder_that_keeps_up_gets_every_packet),
        cmocka_unit_test(one_that_falls_behind_jumps_to_the_next_keyframe),
        cmocka_unit_test(only_the_newest_of_frames_that_stand_alone_is_kept),
        cmocka_unit_test(with_no_keyframe_it_is_bounded_and_then_waits_for_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
