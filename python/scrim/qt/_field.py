"""One field of one entity, as the schema describes it."""

import json
from dataclasses import dataclass
from typing import Any

from PySide6.QtGui import QColor

from ._entities import Entity
from ._live import LiveShow

_LONGEST_TEXT = 200


def number_text(number: float) -> str:
    return str(int(number)) if number == int(number) and abs(number) < 1e15 else f"{number:.7g}"


def is_numbers(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, int | float) for each in value)


def color_of(value: Any) -> QColor | None:
    if not is_numbers(value) or len(value) not in (3, 4):
        return None
    return QColor.fromRgbF(*(min(max(part, 0), 1) for part in value))


def color_text(color: QColor) -> str:
    """Scrim writes alpha last, and Qt first."""
    return color.name() + (f"{color.alpha():02x}" if color.alpha() < 255 else "")


@dataclass(frozen=True, slots=True)
class Field:
    live: LiveShow
    entity: Entity
    component: str
    name: str
    axis: int | None = None

    @property
    def spec(self) -> dict[str, Any]:
        """A field with no name in the schema stands for all, as in `keys`. What the schema lacks is plain JSON."""
        fields = self.live._components.get(self.component, {}).get("fields", {})
        spec: dict[str, Any] = fields.get(self.name) or fields.get("") or {"type": "json"}
        if self.axis is None:
            return spec
        return {**spec, "length": 1, "type": "integer" if spec["type"] == "integer" else "number"}

    @property
    def _whole(self) -> Any:
        return self.entity.values.get(self.component, {}).get(self.name)

    @property
    def exists(self) -> bool:
        return self.name in self.entity.values.get(self.component, {}) and (self.axis is None or self.value is not None)

    @property
    def value(self) -> Any:
        whole = self._whole
        if self.axis is None:
            return whole
        return whole[self.axis] if is_numbers(whole) and self.axis < len(whole) else None

    @property
    def is_set(self) -> bool:
        return self.name in self.entity.set_values.get(self.component, {})

    @property
    def refusal(self) -> str | None:
        return self.entity.refusals.get((self.component, self.name))

    @property
    def address(self) -> str:
        return f"{self.entity.id}/{self.component}/{self.name}" + ("" if self.axis is None else f"/{self.axis}")

    @property
    def text(self) -> str:
        value, spec = self.value, self.spec
        if value is None or isinstance(value, bool) and spec["type"] == "bool":
            return ""
        if spec["type"] == "color" and (color := color_of(value)):
            return color_text(color)
        parts = value if isinstance(value, list) else [value]
        if spec["type"] != "json" and parts and is_numbers(parts):
            return f"{', '.join(map(number_text, parts[:_LONGEST_TEXT]))} {spec.get('unit', '')}".rstrip()
        plain = all(isinstance(part, str) for part in parts)
        text = ", ".join(parts) if plain else json.dumps(value, ensure_ascii=False)
        return text[:_LONGEST_TEXT].replace("\n", " ↵ ") + "…" * (len(text) > _LONGEST_TEXT)

    @property
    def help(self) -> list[str]:
        spec = self.spec
        limits = [
            f"{word} {number_text(spec[key])}" for key, word in (("min", "from"), ("max", "up to")) if key in spec
        ]
        facts = [" ".join([*limits, spec.get("unit", "")]).strip()]
        if spec.get("default") is not None:
            facts.append(f"{json.dumps(spec['default'], ensure_ascii=False)} by default")
        return [self.address, spec.get("help", ""), "; ".join(filter(None, facts))]

    def set(self, value: Any) -> bool:
        """None resets it, with all its axes."""
        if value is None and not self.is_set and self.entity.id not in self.live._transient_ids:
            return self.exists
        if self.axis is not None and value is not None:
            value = [value if axis == self.axis else part for axis, part in enumerate(self._whole)]
        return self.live._set((self.entity, self.component, self.name), value)
