scrim_module(stage USES base ecs geometry plan show PACKAGES cminpack)
