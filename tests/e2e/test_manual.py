"""The manual's links, and the pages that must agree with the program. test_manual_examples.py runs its examples."""

import functools
import re
import sys
from pathlib import Path
from urllib.parse import unquote

from kit import ROOT, SCRIM, scrim
from manual_kit import FENCED, MANUAL
from native import run

DOCS = ROOT / "docs"
PAGES = [*MANUAL, ROOT / "CONTRIBUTING.md", ROOT / "editor/README.md", *(ROOT / "examples").rglob("*.md")]


def prose(page):
    return FENCED.sub("", page.read_text())


@functools.cache
def anchors(page):
    """As GitHub names them."""
    names = set()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.MULTILINE):
        stem = re.sub(r"[^\w\- ]", "", re.sub(r"\]\(.*?\)", "", heading).lower()).replace(" ", "-")
        names.add(next(name for n in range(99) if (name := f"{stem}-{n}" if n else stem) not in names))
    return names


def links(page):
    """Each is a file and an anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        path, _, anchor = unquote(target).partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def test_every_link_leads_to_a_file_and_a_heading():
    found = [(page, *link) for page in PAGES for link in links(page)]
    broken = [
        f"{page.relative_to(ROOT)}: {file.name}#{anchor}"
        for page, file, anchor in found
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert len(found) > 300 and broken == []


def test_the_contents_lead_to_every_page():
    listed = {file for contents in DOCS.rglob("README.md") for file, _ in links(contents)}
    assert set(DOCS.rglob("*.md")) - listed == {DOCS / "README.md"}


def test_every_source_file_that_a_page_names_is_there():
    named = re.compile(r"`((?:src|tests|scripts|bench|include|cmake|packaging)/[a-z0-9_./-]*)`")
    missing = [(page.name, path) for page in PAGES for path in named.findall(prose(page)) if not (ROOT / path).exists()]
    assert [each for each in missing if each[0] != "README.md" or not (ROOT / "editor" / each[1]).exists()] == []


def test_the_component_reference_is_current():
    run(sys.executable, ROOT / "scripts/component_reference.py", SCRIM, "components.md")
    made = Path("components.md").read_text()
    assert "| `opacity` | number from 0 to 1 | `1` | live |" in made and "| `masks[].feather` |" in made
    assert made == (DOCS / "components.md").read_text(), "run `make manual`"


def test_the_page_of_commands_has_every_command_and_option():
    page, helped = (DOCS / "commands.md").read_text(), scrim("--help").stdout.decode()
    words = re.findall(r"^(scrim \w+)", helped, re.MULTILINE) + re.findall(r"^    (-\S+)", helped, re.MULTILINE)
    assert [word for word in words if word not in page] == []
