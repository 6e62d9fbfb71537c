"""Bake a show's physics with NVIDIA PhysX on the CPU, whether it is offline or connected."""

from importlib.util import find_spec as _find_spec

for _name in ("ovphysx", "ovstage", "physx_usd_schemas", "pxr", "numpy"):
    if not _find_spec(_name):  # which, unlike an import, leaves NVIDIA's libraries out of this process
        raise ImportError(
            f'scrim.physx needs {_name}: install Scrim\'s package with its extra "physx", '
            "by running pip install '.[physx]' in Scrim's source"
        )

from ._baking import Baked, bake  # noqa: E402

__all__ = ["Baked", "bake"]
