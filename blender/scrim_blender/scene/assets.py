"""The models and images that objects use. Each is read again only when Blender says that it has changed."""

import os
import time
from collections.abc import Iterator
from typing import Any

from ..convert import blobs
from ..items import Blob, Item
from .keys import Keys

_POLL_SECONDS = 1.0
_POLL_SHARE = 0.05  # of Blender's time, at most


def _textures(tree: Any, seen: set[Any]) -> Iterator[Any]:
    if tree and tree not in seen:
        seen.add(tree)
        for node in tree.nodes:
            if node.type == "TEX_IMAGE" and node.image:
                yield node.image
            elif node.type == "GROUP":
                yield from _textures(node.node_tree, seen)


def _images_of(objects: list[Any]) -> set[Any]:
    images = {each.data for each in objects if each.type == "EMPTY" and each.data}
    seen: set[Any] = set()
    for material in {slot.material for each in objects for slot in each.material_slots}:
        if material and material.use_nodes:
            images.update(_textures(material.node_tree, seen))
    return images


def _stamp(image: Any) -> object:
    """Changes whenever a saved image's pixels may."""
    try:
        written = os.stat(image.filepath_from_user()).st_mtime_ns
    except OSError:
        written = 0
    generated = image.generated_type, tuple(image.generated_color), image.generated_width, image.generated_height
    return image.is_dirty, image.source, image.filepath, written, generated


class Assets:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self._blobs: dict[int, Blob | None] = {}  # by the address of an object or an image
        self._metres = 0.0
        self._images: dict[str, int] = {}
        self._stamps: dict[int, object] = {}
        self._next_poll = 0.0

    def forget(self, block: Any = None) -> None:
        """What was read from one object or image, or from all."""
        if block is None:
            self._blobs.clear()
        else:
            self._blobs.pop(block.as_pointer(), None)

    def keep_only(self, objects: list[Any]) -> None:
        wanted = {each.as_pointer() for each in objects} | set(self._images.values())
        self._blobs = {address: blob for address, blob in self._blobs.items() if address in wanted}

    def models(self, objects: dict[str, Any], depsgraph: Any, metres: float) -> dict[str, Item]:
        """By the key of each object that has faces. Linked duplicates share one, unless modifiers make them differ."""
        if metres != self._metres:
            self._metres = metres
            self.forget()
        data_keys = {data: key for key, data in self._keys.assign("mesh", {o.data for o in objects.values()}).items()}
        unmodified: dict[Any, Blob | None] = {}
        variants: dict[Any, dict[str, Item]] = {}
        models = {}
        for key, each in sorted(objects.items(), key=lambda pair: (len(pair[1].modifiers), pair[0])):
            address, data = each.as_pointer(), each.data
            plain = each.type == "MESH" and not each.modifiers and not data.shape_keys
            if address not in self._blobs:
                shares = plain and data in unmodified
                self._blobs[address] = (
                    unmodified[data] if shares else blobs.read_mesh(each.evaluated_get(depsgraph), metres)
                )
            blob = self._blobs[address]
            if plain:
                unmodified[data] = blob
            if blob:
                known = variants.setdefault(data, {})
                if blob.digest not in known:
                    own_key, name = (f"mesh of {key}", each.name) if known else (data_keys[data], data.name)
                    known[blob.digest] = Item(own_key, f"{name} mesh", blob=blob)
                models[key] = known[blob.digest]
        return models

    def images(self, objects: list[Any]) -> Iterator[Item]:
        found = self._keys.assign("image", _images_of(objects))
        self._images = {key: image.as_pointer() for key, image in found.items()}
        for key, image in found.items():
            if image.source not in ("FILE", "GENERATED"):
                yield Item(key, image.name, problem="only still images are sent; play a movie as a clip in Scrim")
                continue
            if self._images[key] not in self._blobs:
                self._stamps[self._images[key]] = _stamp(image)
                self._blobs[self._images[key]] = blobs.read_pixels(image)
            blob = self._blobs[self._images[key]]
            yield Item(key, image.name, blob=blob, problem=None if blob else "it has no pixels; is its file missing?")

    def poll_images(self, images: Any, now: float) -> bool:
        """Whether an image was painted or reloaded, which Blender does not always say."""
        if now < self._next_poll:
            return False
        began, changed = time.monotonic(), False
        for image in images:
            address = image.as_pointer()
            if address not in self._blobs or address not in self._stamps:
                continue
            if (stamp := _stamp(image)) != self._stamps[address] or image.is_dirty:
                before, after = self._blobs[address], blobs.read_pixels(image)
                if (before and before.digest) != (after and after.digest):  # a file is reloaded long after it changes
                    self._blobs[address], self._stamps[address], changed = after, stamp, True
        self._next_poll = now + max(_POLL_SECONDS, (time.monotonic() - began) / _POLL_SHARE)
        return changed
