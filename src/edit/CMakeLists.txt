scrim_module(edit USES base ecs doc plan show media render stage kept physics rules)
