/* PortAudio, JACK and ALSA keep their state for the whole process, and are not safe to start or stop from two threads.
 * Timecode input and MIDI both go through this, which also keeps those libraries off standard error. */
#pragma once

#include <stdbool.h>

/* Hold the lock around everything below, and around each call that lists, opens or closes a device or a port. Opening
 * can take seconds, so the show thread must never take it. */
void devices_lock(void);
void devices_unlock(void);

/* Pa_Initialize(), to be ended by Pa_Terminate(). False where JACK is in use: PortAudio would join it, and then hang or
 * abort if its server ended. */
bool devices_begin_portaudio(void);

/* Whether ALSA has a sequencer, through which MIDI goes. */
bool devices_have_sequencer(void);
/* Brackets any use of JACK. False if no server runs. */
bool devices_begin_jack(void);
void devices_end_jack(void);
/* Whether a JACK port exists and leads somewhere. */
bool devices_jack_port_is_connected(const char *name);

/* Whether the JACK server has gone. Opening a client now would make JACK free the old ones behind their owners' backs,
 * so nothing that needs JACK begins until all who use it have ended. This one needs no lock. */
bool devices_jack_is_lost(void);
