scrim_module(offline USES base ecs doc geometry show kept rules)
