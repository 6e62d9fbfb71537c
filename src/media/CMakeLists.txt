scrim_module(media USES base geometry plan
             PACKAGES assimp libavformat libavcodec libavutil libswscale libturbojpeg pangocairo pangoft2
                      fontconfig OpenColorIO)
