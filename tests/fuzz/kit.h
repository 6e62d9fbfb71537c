/* What the fuzz targets share. None of them sends anything, or reads a file that a show names. */
#pragma once

#include <assert.h>

#include "doc/document.h"
#include "show/run.h"
#include "show/schedule.h"

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

/* Between the messages of one input. */
#define FUZZ_SEPARATOR "\n--\n"

/* Calls `take` with each, in a block of exactly its size, until it returns false. */
void fuzz_each_message(const uint8_t *data, size_t size, bool (*take)(void *context, const uint8_t *bytes, size_t size),
                       void *context);

/* Changes one message as JSON, with the components and fields that Scrim knows, or else as bytes. */
size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t room, unsigned seed);
#define FUZZ_WITH_JSON_MUTATOR                                                             \
    size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) \
    {                                                                                      \
        return fuzz_mutate_json(data, size, room, seed);                                   \
    }

/* A show with no files, clock or pixels. */
typedef struct fuzz_show {
    document *doc;
    schedule_indexer *indexer;
    show_run *run;
    ARRAY(show_input) inputs; /* for the next tick */
} fuzz_show;

/* False if the text is refused. Finish it either way. */
bool fuzz_show_load(fuzz_show *self, const char *text, size_t size);
/* The text of busy.scrim, which has some of everything. */
const char *fuzz_busy_text(void);
/* That show, stopped. Loading is slow, so it is the same one each time: leave it as it was, and do not finish it. */
fuzz_show *fuzz_busy_show(void);
/* Publishes what has been edited, and ticks. */
void fuzz_show_tick(fuzz_show *self);
/* Plays, goes and seeks about, and plans the picture of each output. */
void fuzz_show_play(fuzz_show *self);
void fuzz_show_finish(fuzz_show *self);

/* To free(). */
char *fuzz_show_text(const document *doc);
/* The two halves of a control_show. */
const scrim_world *fuzz_show_snapshot(void *self);
bool fuzz_show_send(void *self, show_input *inputs, size_t count);
