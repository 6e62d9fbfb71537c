"""Telling which data-block is which, through renames, duplication, undo and files that were not saved."""

from collections.abc import Iterable
from typing import Any

_PROPERTY = "_scrim_key"


class Keys:
    """A block's key is its kind and its first name, so a block that has lost its key to an undo gets the same again."""

    def __init__(self) -> None:
        self._holders: dict[str, int] = {}

    def assign(self, kind: str, blocks: Iterable[Any]) -> dict[str, Any]:
        """The blocks by key. A duplicate is born with its original's key, and gets one of its own here."""

        def claim(block: Any) -> tuple[bool, bool, bool, int, str]:
            key = block.get(_PROPERTY)
            held = self._holders.get(key) == block.as_pointer()
            return key is None, not held, key != f"{kind}:{block.name_full}", len(block.name), block.name_full

        found: dict[str, Any] = {}
        keyless = []
        for block in sorted(blocks, key=claim):
            key = None if block.library else block.get(_PROPERTY)
            if isinstance(key, str) and key not in found:
                found[key] = block
            else:
                keyless.append(block)
        for block in keyless:
            key = f"{kind}:{block.name_full}"
            while key in found:
                key += "+"
            found[key] = block
            if not block.library:
                block[_PROPERTY] = key
        self._holders.update((key, block.as_pointer()) for key, block in found.items())
        return found
