"""Writes the manual's component reference from what `scrim schema` prints. `make manual` runs it.

usage: component_reference.py SCRIM FILE.md
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Table = dict[str, Any]

OPENING = """\
# Components

<!-- `make manual` writes this page from the field tables. Change those, and not this. -->

Every built-in component and field, as `scrim schema` prints them. [The show file](show-file.md) says how values are
written. A *live* field can be keyed and overridden. A component that *brings* others adds them with their defaults.
"""

# A component goes under the first of these that is its name's prefix, an interface of it, or the component itself or
# one that it brings.
GROUPS = {
    "Effects": {"fx", "effect", "chain"},
    "Triggers": {"when"},
    "Actions": {"do"},
    "Other parts of a behaviour": {"behaviour"},
    "Colour": {"color"},
    "Sources": {"source"},
    "Simulation": {"physics", "body", "joint", "cable", "bake"},
    "Layers": {"layer", "blend", "route", "keys", "sound", "random"},
    "Outputs and routing": {"output", "surface", "routing"},
    "The stage": {"transform", "model", "projector", "calibrating", "camera"},
    "Desks and timecode": {"osc", "msc", "dmx", "sacn", "artnet", "chase", "timecode"},
}
THE_REST = "The show"
ORDER = [THE_REST, "Layers", "Sources", "Effects", "Colour", "Outputs and routing", "The stage", "Simulation"]

TYPE_NAMES = {"bool": "true or false", "color": "colour", "json": "any JSON", "quad": "4 pairs of numbers"}


def group_of(name: str, component: Table) -> str:
    marks = {name.split(".")[0], *component["implements"], *component["requires"]}
    return next((title for title, wanted in GROUPS.items() if marks & wanted), THE_REST)


def code(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def link(name: str) -> str:
    return f"[`{name}`](#{name.replace('.', '')})"


def number(value: float) -> str:
    return f"{value:,.0f}" if value == int(value) else f"{value:g}"


def kind(field: Table) -> str:
    if "choices" in field:
        return code(field["choices"])
    if "items" in field:
        return f"{field['type']}, each {kind(field['items'])}"
    if field["type"] == "reference":
        return f"id of {'its own' if field.get('owned') else 'any'} `{field['target']}`" if "target" in field else "id"
    words = str(TYPE_NAMES.get(field["type"], field["type"]))
    if "length" in field and field["type"] != "color":
        words = f"{'2 or ' if field.get('flat') else ''}{field['length']} {words}s"
    if "min" in field:
        words += f" from {number(field['min'])}"
    if "max" in field:
        words += f" {'to' if 'min' in field else 'up to'} {number(field['max'])}"
    return words + (f", in {field['unit']}" if "unit" in field else "") + (", unique" if field.get("unique") else "")


def rows(fields: Table, prefix: str = "") -> Iterator[str]:
    for name, field in sorted(fields.items(), key=lambda each: each[1]["order"]):
        default = field.get("default")
        cells = [
            f"`{prefix}{name}`" if name else "Its value",
            kind(field),
            "" if default is None or "fields" in field else f"`{json.dumps(default, ensure_ascii=False)}`",
            "live" if field["live"] else "",
            field.get("help", ""),
        ]
        yield "| " + " | ".join(re.sub(r"([|*<])", r"\\\1", cell) for cell in cells) + " |"
        path = prefix + name
        while "items" in field:
            field, path = field["items"], f"{path}[]"
        yield from rows(field.get("fields", {}), f"{path}.")


def section(name: str, component: Table) -> Iterator[str]:
    notes = [component["help"]]
    if component["requires"]:
        notes.append(f"Brings {', '.join(map(link, component['requires']))}.")
    for other, fields in component.get("presets", {}).items():
        notes += [f"With it, `{other}/{field}` is `{value}` by default." for field, value in fields.items()]
    if component.get("show_only"):
        notes.append("Only the entity `show` can have it.")
    if component.get("transient_only"):
        notes.append("Only a transient edit can set it.")
    yield from (f"### `{name}`", "", " ".join(notes), "")
    if component["fields"]:
        yield from ("| Field | Takes | Default | | |", "|---|---|---|---|---|", *rows(component["fields"]), "")


def page(schema: Table) -> str:
    groups: dict[str, Table] = {title: {} for title in [*ORDER, *GROUPS]}
    for name, component in sorted(schema["components"].items()):
        groups[group_of(name, component)][name] = component
    lines = [OPENING, "| Group | Components |", "|---|---|"]
    lines += [f"| {title} | {', '.join(map(link, members))} |" for title, members in groups.items()]
    lines.append("")
    for title, members in groups.items():
        lines += [f"## {title}", ""]
        for name, component in members.items():
            lines += section(name, component)
    return "\n".join(lines)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    printed = subprocess.run([sys.argv[1], "schema"], stdout=subprocess.PIPE, check=True).stdout
    Path(sys.argv[2]).write_text(page(json.loads(printed)), encoding="utf-8")
