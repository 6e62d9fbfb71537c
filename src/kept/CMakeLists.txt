scrim_module(kept USES base doc geometry PACKAGES libmd)
