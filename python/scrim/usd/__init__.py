"""Import and export the stage as .usda, .usdc or .usdz, on a show that is offline or connected."""

try:
    import numpy as _numpy  # noqa: F401
    import pxr as _pxr  # noqa: F401
except ImportError as error:
    raise ImportError(f'scrim.usd needs {error.name}: install Scrim\'s package with its extra "usd"') from None

from ._export import export_file
from ._import import import_file
from ._report import Report

__all__ = ["Report", "export_file", "import_file"]
