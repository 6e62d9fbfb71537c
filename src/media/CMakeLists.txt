scrim_module(media USES base plan PACKAGES libavformat libavcodec libavutil libswscale pangocairo fontconfig)
