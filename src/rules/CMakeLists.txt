scrim_module(rules USES base ecs doc geometry plan show stage muncher)
