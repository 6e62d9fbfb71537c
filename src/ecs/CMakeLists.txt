scrim_module(ecs USES base)
