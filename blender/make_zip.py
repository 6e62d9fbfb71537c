"""Packs the Blender add-on, with the `scrim` package and libscrim-core inside it."""

import argparse
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ADD_ON = Path("scrim_blender")


def contents(library: Path) -> dict[Path, Path]:
    """The files, by their names in the zip."""
    files = {path.relative_to(ROOT / "blender"): path for path in (ROOT / "blender" / ADD_ON).rglob("*.py")}
    files |= {ADD_ON / "scrim" / path.name: path for path in (ROOT / "python/scrim").glob("_*.py")}
    return files | {ADD_ON / "scrim" / library.name: library, ADD_ON / "LICENSE": ROOT / "LICENSE"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    output = parser.parse_args().output
    library = ROOT / "build/release/libscrim-core.so.0"
    if not library.exists():
        parser.exit(1, f"{library} is missing; `make blender` builds it first\n")
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in sorted(contents(library).items()):
            archive.write(path, name)
    print(f"Install {output} in Blender, from Edit > Preferences > Add-ons")


if __name__ == "__main__":
    main()
