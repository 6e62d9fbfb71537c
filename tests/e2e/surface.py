"""The public API as lines of text. Run as a program, it writes them to public/: see docs/compatibility.md."""

import ast
import dataclasses
import enum
import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import scrim
from kit import ROOT

FROZEN = Path(__file__).with_name("public")
MADE_BY_USERS = ("scrim.Mesh", "scrim.qt.")


def frozen(language):
    return (FROZEN / f"{language}.txt").read_text().splitlines()


def functions(*headers):
    """The names of those that are frozen."""
    lines = [line for line in frozen("c") if line.split(":")[0] in headers]
    return {found[1] for line in lines if (found := re.search(r": SCRIM_API [^(]*?(\w+)\(", line))}


def _statements(code):
    statement, depth = "", 0
    for character in code:
        statement += character
        depth += (character == "{") - (character == "}")
        if not depth and (character == ";" or (character == "}" and "static inline" in statement)):
            yield " ".join(statement.split())
            statement = ""


def c_declarations(folder):
    """Each function, type and macro. A macro that takes arguments is listed without its body."""
    lines = []
    for header in sorted(folder.iterdir()):
        code = re.sub(r"/\*.*?\*/|//[^\n]*|\\\n", " ", header.read_text(), flags=re.DOTALL)
        macros = re.findall(r"^#define (?!\w+_H$)(SCRIM_API\b|\w+\(.*?\)|.*\S)", code, re.MULTILINE)
        declared = [*(f"#define {macro}" for macro in dict.fromkeys(macros)), *_statements(re.sub(r"#.*", "", code))]
        lines += [f"{header.name}: {each}" for each in declared]
    return lines


def _signature(function):
    plain = [each.replace(annotation=each.empty) for each in inspect.signature(function).parameters.values()]
    return str(inspect.Signature([each for each in plain if each.name != "self"]))


def _members(name, kind):
    """Without those of Python's and Qt's own classes, even where they are overridden."""
    if issubclass(kind, enum.Enum):
        return [f"{name}.{each.name} = {each.value}" for each in kind]
    if dataclasses.is_dataclass(kind):
        return [f"{name}.{each.name}" for each in dataclasses.fields(kind)]
    ours = [each for each in kind.__mro__ if each.__module__.startswith("scrim")]
    names = {each for base in ours for each in vars(base)}
    for node in (node for base in ours for node in ast.walk(ast.parse(inspect.getsource(base)))):
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self":
            names.add(node.attr)
    others = [each for each in kind.__mro__ if each not in ours]
    return [
        f"{name}.{each}{_signature(member) if inspect.isfunction(member := getattr(kind, each, None)) else ''}"
        for each in sorted(names)
        if not each.startswith("_") and not any(hasattr(base, each) for base in others)
    ]


def python_modules():
    names = [each.name for each in pkgutil.walk_packages(scrim.__path__, "scrim.") if "._" not in each.name]
    return [scrim, *map(importlib.import_module, sorted(names))]


def python_names():
    lines = []
    for module in python_modules():
        lines.append(module.__name__)
        for each in sorted(getattr(module, "__all__", [])):
            name, value = f"{module.__name__}.{each}", getattr(module, each)
            is_class = inspect.isclass(value)
            is_called = not is_class or (name.startswith(MADE_BY_USERS) and not issubclass(value, enum.Enum))
            lines.append(name + (_signature(value.__init__ if is_class else value) if is_called else ""))
            lines += _members(name, value) if is_class else []
    return lines


if __name__ == "__main__":
    for language, lines in (("c", c_declarations(ROOT / "include/scrim")), ("python", python_names())):
        (FROZEN / f"{language}.txt").write_text("".join(f"{line}\n" for line in lines))
