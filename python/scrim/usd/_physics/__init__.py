"""Between UsdPhysics and bodies, joints and cables."""
