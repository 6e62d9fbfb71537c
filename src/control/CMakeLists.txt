scrim_module(control USES base ecs doc show PACKAGES liblo rtmidi ltc libavutil portaudio-2.0 alsa jack LIBRARIES m)
