scrim_module(api USES base ecs doc plan show edit engine)
