"""The manual's pages, and the examples in them."""

import json
import re
import textwrap
from dataclasses import dataclass

from kit import ROOT

FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)
MANUAL = sorted([ROOT / "README.md", *(ROOT / "docs").rglob("*.md")])


@dataclass(frozen=True)
class Example:
    page: str  # as from docs/, with no extension
    line: int
    language: str
    text: str

    def __str__(self):
        return f"{self.page}.md:{self.line}"

    @property
    def json(self):
        """Most examples are the inside of an object."""
        return json.loads(self.text if self.text.startswith("{") else f"{{{self.text}}}")


def examples_in(path):
    text = path.read_text()
    page = str(path.relative_to(ROOT).with_suffix("")).removeprefix("docs/")
    for found in FENCED.finditer(text):
        yield Example(page, text.count("\n", 0, found.start()) + 1, found[1], textwrap.dedent(found[2]))


EXAMPLES = [example for path in MANUAL for example in examples_in(path)]


def examples(language, page=None):
    return [each for each in EXAMPLES if each.language == language and page in (None, each.page)]


def example(page, holding):
    (found,) = (each for each in EXAMPLES if each.page == page and each.language and holding in each.text)
    return found
