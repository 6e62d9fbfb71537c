/* Plugins: shared libraries that add components and systems to a show. One links no library of Scrim's, as the program
 * that loads it supplies the functions of every header but show.h. */
#ifndef SCRIM_PLUGIN_H
#define SCRIM_PLUGIN_H

#include <scrim/query.h>
#include <scrim/version.h>

/* The one function that a plugin defines. It is called once for each show, before the show is read, and only registers:
 * it must not create entities, replace a component or keep `world`. To refuse, return false with a message in `status`,
 * which is not null. Shows may run on several threads, so keep state in passing components, never in globals. */
SCRIM_API bool scrim_plugin_main(scrim_world *world, scrim_status *status);

#endif
