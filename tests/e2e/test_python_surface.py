"""What the Python package makes public, which is kept for good."""

import re

from kit import ROOT
from surface import frozen, python_modules, python_names


def test_the_package_has_the_names_and_signatures_that_are_frozen_and_no_others():
    assert python_names() == frozen("python"), "see docs/compatibility.md"


def test_a_module_shows_no_name_that_it_does_not_list():
    modules = python_modules()
    for module in modules:
        shown = {name for name, value in vars(module).items() if not name.startswith("_") and value not in modules}
        assert shown == set(getattr(module, "__all__", []))


def test_the_manual_has_every_public_name():
    pages = "".join((ROOT / f"docs/{page}.md").read_text() for page in ("python", "qt", "usd", "physx", "link"))
    words = set(re.findall(r"\w+", " ".join(re.findall(r"```.*?```|`.*?`", pages, re.DOTALL))))
    assert [line for line in frozen("python") if re.match(r"[\w.]+", line)[0].split(".")[-1] not in words] == []
