"""Between a camera's data and a projector's lens."""

from typing import Any

from .poses import tidy


def _fit(camera: Any, resolution: list[int]) -> tuple[float, int]:
    """The millimetres of the sensor, and the pixels that they span. Blender's shifts are parts of that span."""
    if camera.sensor_fit == "VERTICAL":
        return camera.sensor_height, resolution[1]
    return camera.sensor_width, max(resolution) if camera.sensor_fit == "AUTO" else resolution[0]


def resolution_of(camera: Any, scene: Any) -> list[int]:
    if camera.scrim.own_resolution:
        return list(camera.scrim.resolution)
    return [scene.render.resolution_x, scene.render.resolution_y]


def read(camera: Any, scene: Any, metres: float) -> dict[str, Any]:
    width, height = resolution = resolution_of(camera, scene)
    sensor, span = _fit(camera, resolution)
    throw, near, far = tidy([camera.lens / sensor * span / width, camera.clip_start * metres, camera.clip_end * metres])
    return {
        "projector/resolution": resolution,
        "projector/throw": throw,
        "projector/shift": tidy([camera.shift_x * span / width, camera.shift_y * span / height]),
        "projector/near": max(near, 0.001),
        "projector/far": max(far, 0.001),
    }


def write(camera: Any, scene: Any, metres: float, values: dict[str, Any]) -> None:
    """The sensor and its fit stay."""
    width, height = resolution = values["projector/resolution"]
    if resolution != resolution_of(camera, scene):
        camera.scrim.own_resolution, camera.scrim.resolution = True, resolution
    sensor, span = _fit(camera, resolution)
    right, up = values["projector/shift"]
    camera.lens = values["projector/throw"] * width / span * sensor
    camera.shift_x, camera.shift_y = right * width / span, up * height / span
    camera.clip_start, camera.clip_end = values["projector/near"] / metres, values["projector/far"] / metres
