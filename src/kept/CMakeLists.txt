scrim_module(kept USES base doc geometry plan PACKAGES libmd)
