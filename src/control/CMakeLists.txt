scrim_module(control USES base ecs doc show devices PACKAGES liblo rtmidi ltc libavutil LIBRARIES m)
