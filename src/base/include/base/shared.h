/* Reference-counted blocks: how long values are shared between worlds, snapshots and threads. A block is filled by its
 * maker and is immutable once anybody else holds it. Every function but shared_attach accepts null. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* A zeroed block with one reference. `finish`, if given, runs just before the block is freed. */
__attribute__((returns_nonnull)) void *shared_create(size_t size, void (*finish)(void *block));
const char *shared_text(const char *text);

/* Zeroed memory that lives exactly as long as `block`. */
__attribute__((returns_nonnull)) void *shared_attach(void *block, size_t size);
const char *shared_attach_text(void *block, const char *text);

void *shared_retain(const void *block);
void shared_release(const void *block);

/* Whether the caller holds the only reference, and so may write to the block again. */
bool shared_is_sole(const void *block);
