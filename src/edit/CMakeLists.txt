scrim_module(edit USES base ecs doc plan show media stage muncher)
