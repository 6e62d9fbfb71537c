scrim_module(link USES base ecs doc LIBRARIES m)
