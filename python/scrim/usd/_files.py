"""Opening and writing USD's files."""

import math
import os
import re
import tempfile
from pathlib import Path

from pxr import Sdf, Tf, Usd, UsdGeom, UsdUtils

from .._errors import ScrimError

_SUFFIXES = (".usd", ".usda", ".usdc", ".usdz")


def suffix_of(path: str | os.PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in _SUFFIXES:
        raise ScrimError(f"{os.fspath(path)}: a USD file's name ends in one of {', '.join(_SUFFIXES)}")
    return suffix


def cause_of(error: Tf.ErrorException) -> str:
    """Without the places in USD's source."""
    return re.sub(r"\s+", " ", "; ".join(str(getattr(each, "commentary", each)).strip() for each in error.args))


def open_stage(path: str | os.PathLike[str]) -> Usd.Stage:
    name = os.fspath(path)
    suffix_of(path)
    try:
        with open(path, "rb") as file:
            start = file.read(8)
            # USD refuses the byte order mark that some editors add.
            text = (start + file.read()).decode("utf-8-sig", "replace") if start == b"\xef\xbb\xbf#usda" else None
        layer = Sdf.Layer.FindOrOpen(os.path.abspath(name)) if text is None else _layer_of_text(text, name)
        stage = Usd.Stage.Open(layer) if layer else None
        for used in stage.GetUsedLayers() if stage else ():  # USD keeps one copy of a file while anything uses it
            if used and not used.anonymous and not used.dirty:
                used.Reload()
    except OSError as error:
        raise ScrimError(f"{name}: {error.strerror}") from None
    except Tf.ErrorException as error:
        raise ScrimError(f"{name} is not a sound USD file: {cause_of(error)}") from None
    if not stage:
        raise ScrimError(f"{name} is not a sound USD file")
    rates = {"metersPerUnit": UsdGeom.GetStageMetersPerUnit(stage), "timeCodesPerSecond": stage.GetTimeCodesPerSecond()}
    for key, value in rates.items():
        if not 0 < value < math.inf:
            raise ScrimError(f"{name}: {key} must be more than 0, not {value:g}")
    return stage


def _layer_of_text(text: str, name: str) -> Sdf.Layer:
    layer = Sdf.Layer.CreateAnonymous(".usda")
    layer.ImportFromString(text)
    folder = os.path.dirname(os.path.abspath(name))
    UsdUtils.ModifyAssetPaths(layer, lambda asset: os.path.join(folder, asset))
    return layer


def write_stage(stage: Usd.Stage, path: str | os.PathLike[str]) -> None:
    """A failure leaves an existing file as it was."""
    target, suffix = Path(path).resolve(), suffix_of(path)
    try:
        with tempfile.TemporaryDirectory(prefix=".scrim-", dir=target.parent) as folder:
            made = os.path.join(folder, "stage" + suffix)
            layer = made if suffix != ".usdz" else os.path.join(folder, "stage.usdc")
            stage.GetRootLayer().Export(layer)
            if suffix == ".usdz":
                with Sdf.ZipFileWriter.CreateNew(made) as package:
                    package.AddFile(layer, "stage.usdc")
            with open(made, "rb") as file:
                os.fsync(file.fileno())
            os.replace(made, target)
    except OSError as error:
        raise ScrimError(f"{os.fspath(path)} cannot be written: {error.strerror}") from None
    except Tf.ErrorException as error:
        raise ScrimError(f"{os.fspath(path)} cannot be written: {cause_of(error)}") from None
