"""python -m scrim.usd import|export"""

import argparse
import os
import sys
import warnings

import scrim

from . import Report, export_file, import_file
from ._files import open_stage

_METRES = {"m": 1, "cm": 0.01, "mm": 0.001, "in": 0.0254, "ft": 0.3048}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m scrim.usd", description="Import and export a show's stage as USD.")
    commands = parser.add_subparsers(dest="command", required=True)
    importing = commands.add_parser("import", help="add a USD file to a show, which is made if it does not exist")
    exporting = commands.add_parser("export", help="write a show's stage to a USD file")
    for command in (importing, exporting):
        command.add_argument("show", help="a show file, or a running show such as http://localhost:7400")
        command.add_argument("file", help="a .usd, .usda, .usdc or .usdz file")
        command.add_argument("--token", help="of a running show that needs one")
    for role, prims in (("screen", "meshes and primitives"), ("projector", "cameras")):
        text = f"make {role}s of the {prims} with this name or path, in which * is a wildcard; it can be repeated"
        importing.add_argument(f"--{role}", action="append", default=[], metavar="PATTERN", help=text)
    exporting.add_argument("--up", type=str.lower, choices=("y", "z"), default="y", help="the file's up axis (y)")
    exporting.add_argument("--unit", type=str.lower, choices=_METRES, default="m", help="the file's unit (m)")
    return parser


def _import(given: argparse.Namespace) -> Report:
    def into(show: scrim.Show) -> Report:
        return import_file(show, given.file, screens=given.screen, projectors=given.projector)

    if "://" in given.show:
        with scrim.connect(given.show, token=given.token) as link:
            return into(link)
    new = not os.path.lexists(given.show)
    fps = open_stage(given.file).GetFramesPerSecond() if new else None
    try:
        with scrim.create(given.show) if new else scrim.open(given.show) as show:
            if new:
                show.merge({"show": {"timeline": {"fps": fps}}})
            report = into(show)
            show.save()
            return report
    except scrim.ScrimError:
        if new and os.path.exists(given.show):
            os.remove(given.show)
        raise


def _export(given: argparse.Namespace) -> Report:
    running = "://" in given.show
    with scrim.connect(given.show, token=given.token) if running else scrim.open(given.show, read_only=True) as show:
        return export_file(show, given.file, up=given.up, metres_per_unit=_METRES[given.unit])


def main() -> int:
    given = _parser().parse_args()
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    try:
        report = _import(given) if given.command == "import" else _export(given)
    except (scrim.ScrimError, ValueError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    for note in report.notes:
        print(f"note: {note}", file=sys.stderr)
    count = len(report.ids)
    print(f"{given.command}ed {count} {'prim' if count == 1 else 'prims'}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(main())
