scrim_module(show USES base ecs plan)
