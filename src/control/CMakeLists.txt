scrim_module(control USES base ecs doc show PACKAGES liblo ltc libavutil LIBRARIES m)
