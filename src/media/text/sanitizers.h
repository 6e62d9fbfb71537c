/* What the sanitizers cannot see in the font libraries, which are built without them. */
#pragma once

/* Fontconfig keeps its configuration for good, by offsets in place of pointers. */
#define FONT_LEAKS_UNSEEN "leak:libfontconfig.so\n"
/* Pango has threads of its own, which meet at GLib's locks. */
#define FONT_RACES_UNSEEN "race:libpango\nrace:libglib-2.0.so\nrace:libfontconfig.so\n"
