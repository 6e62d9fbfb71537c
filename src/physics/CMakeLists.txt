scrim_module(physics USES base ecs geometry plan show stage PACKAGES ode qhull_r)
