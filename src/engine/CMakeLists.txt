scrim_module(engine USES base ecs doc plan show media render edit PACKAGES sdl2)
