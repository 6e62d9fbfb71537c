"""The tables of docs/architecture.md agree with the code."""

import json
import re

from kit import ROOT, scrim


def rows_of(heading):
    section = (ROOT / "docs/architecture.md").read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [line.split("|")[1:-1] for line in section.splitlines() if line.startswith("|")][2:]


def names_in(cell):
    return {code or italic for code, italic in re.findall(r"`(.+?)`|\*(.+?)\*", cell)}


def test_the_modules_are_listed_in_the_order_of_the_build_and_use_only_those_above():
    listed = [row[0].strip(" `") for row in rows_of("Modules")]
    assert listed == re.findall(r"add_subdirectory\(src/(\w+)\)", (ROOT / "CMakeLists.txt").read_text())
    for place, module in enumerate(listed):
        uses = re.search(r"USES ([a-z ]+)|$", (ROOT / "src" / module / "CMakeLists.txt").read_text())[1] or ""
        assert set(uses.split()) <= {*listed[:place], "muncher"}, module


def test_every_component_is_in_an_archetype_with_what_it_requires():
    schema = json.loads(scrim("schema").stdout)
    known, named = schema["components"] | schema["interfaces"], {"from", "keys"}
    for kinds, required, optional, _ in rows_of("Archetypes"):
        for kind in names_in(kinds):
            assert set(known[kind]["requires"]) == names_in(required), kind
        named |= names_in(kinds + required + optional)
    assert [name for name, each in schema["components"].items() if not named & {name, *each["implements"]}] == []
