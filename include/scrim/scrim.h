/* All of Scrim's public API. */
#ifndef SCRIM_SCRIM_H
#define SCRIM_SCRIM_H

#include <scrim/behaviour.h>
#include <scrim/field.h>
#include <scrim/generator.h>
#include <scrim/link.h>
#include <scrim/plugin.h>
#include <scrim/query.h>
#include <scrim/show.h>
#include <scrim/status.h>
#include <scrim/version.h>
#include <scrim/world.h>

#endif
