scrim_module(plan USES base geometry)
