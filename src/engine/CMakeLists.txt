scrim_module(engine USES base ecs doc plan show media render stage physics edit control PACKAGES sdl2 xcb xcb-randr portaudio-2.0)
