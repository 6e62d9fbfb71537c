/* PortAudio, JACK and ALSA keep their state for the whole process, and are not safe to start or stop from two threads.
 * Sound output, timecode input and MIDI all go through this, which also keeps those libraries off standard error. */
#pragma once

#include "base/status.h"

/* Hold the lock around everything below, and around each call that lists, opens or closes a device or a port. Opening
 * can take seconds, so the show thread must never take it. */
void devices_lock(void);
void devices_unlock(void);

/* Pa_Initialize() and Pa_Terminate(). PortAudio lists its devices again only when nobody is using it, so end it between
 * two attempts to find one. Stopping or closing a running JACK stream after its server has gone waits for ten minutes.
 */
bool devices_begin_sound(scrim_status *status);
void devices_end_sound(void);

/* Whether ALSA has a sequencer, through which MIDI goes. */
bool devices_have_sequencer(void);
/* Brackets any other use of JACK. False if no server runs. */
bool devices_begin_jack(void);
void devices_end_jack(void);
/* Whether a JACK port exists and leads somewhere. */
bool devices_jack_port_is_connected(const char *name);

/* Whether the JACK server has gone. Opening a client now would make JACK free the old ones behind their owners' backs,
 * so nothing that needs JACK begins until all who use it have ended. This one needs no lock. */
bool devices_jack_is_lost(void);
