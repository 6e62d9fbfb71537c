/* What the sanitizers cannot see in libraries that are built without them. A program has only one list for each. */
#pragma once

/* GCC and Clang each have a way of their own to say which sanitizer is on. */
#ifdef __has_feature
#define ADDRESSES_SANITIZED __has_feature(address_sanitizer)
#define THREADS_SANITIZED __has_feature(thread_sanitizer)
#else
#define ADDRESSES_SANITIZED __SANITIZE_ADDRESS__
#define THREADS_SANITIZED __SANITIZE_THREAD__
#endif

/* Fontconfig keeps its configuration for good, by offsets in place of pointers. */
#define LEAKS_UNSEEN "leak:libfontconfig.so\n"

/* Pango has threads of its own, which meet at GLib's locks. Mesa's drivers have too, which meet at atomics, and so do
 * FFmpeg's decoders and whoever lets go of one of their frames. */
#define RACES_UNSEEN \
    "race:libpango\nrace:libglib-2.0.so\nrace:libfontconfig.so\nrace:_dri.so\nrace:libavcodec.so\nrace:libavutil.so\n"
