"""How long the Qt models hold up the event loop, with a tree view and a table view on a large show."""

import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication, QTableView, QTreeView

from measure import is_quick, print_table, verdict
from player import playing

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "python"))
import scrim
from scrim.qt import EntityTable, EntityTree, LiveShow

Act = Callable[[int], object]


def judged(name: str, cost: float, target_ms: int) -> list[str]:
    return [name, f"{cost:.1f}", f"under {target_ms}", verdict(cost < target_ms)]


def measure(link: scrim.Link, other: scrim.Link, ids: list[str]) -> Iterator[list[str]]:
    application = QApplication(["bench", "-platform", "offscreen"])
    began = time.thread_time()
    live = LiveShow(link)
    tree, table = EntityTree(live), EntityTable(live, ["transform/position"])
    tree_view, table_view = QTreeView(uniformRowHeights=True), QTableView()
    for view, model in ((tree_view, tree), (table_view, table)):
        view.setModel(model)
        view.show()
    live.poll()
    application.processEvents()
    yield judged(f"Showing {len(ids):,} entities", 1000 * (time.thread_time() - began), 3000)

    def row(name: str, target_ms: int, times: int, edit: Act | None = None, act: Act | None = None) -> list[str]:
        """The other peer's `edit` is not counted, and the user's `act` is."""
        costs = []
        for number in range(times):
            if edit:
                edit(number)
                other.sync()
            began = time.thread_time()
            if edit:
                link.sync()
            if act:
                act(number)
            live.poll()
            application.processEvents()
            costs.append(1000 * (time.thread_time() - began))
        return judged(name, statistics.median(costs), target_ms)

    moving = ids[: len(ids) // 10]
    ones = np.ones((len(moving), 3, 3), np.float32)
    yield row("A poll with no news", 2, 9)
    yield row("A field changes", 16, 9, lambda n: other.set("p1/transform/position/x", n + 1))
    yield row("An entity comes", 50, 9, lambda n: other.create(f"a{n}", {"transform": {}}))
    yield row(f"{len(moving):,} move", 100, 9, lambda n: other.stream_transforms(moving, ones * (n + 2)))
    yield row("Filtering the tree", 1000, 1, act=lambda _: tree.setFilter("77"))
    yield row("Filtering the table", 1000, 1, act=lambda _: table.setFilter("77"))


def main() -> None:
    ids = [f"p{number}" for number in range(2000 if is_quick(__doc__) else 100_000)]
    with tempfile.TemporaryDirectory() as folder:
        show = Path(folder) / "large.scrim"
        show.write_text(json.dumps({"scrim": 1, "entities": {id: {"transform": {}} for id in ids}}))
        with playing(show) as player:
            address = f"127.0.0.1:{player.api.port}"
            with scrim.connect(address) as link, scrim.connect(address) as other:
                print_table(["What", "CPU ms of the Qt thread, median", "Target", ""], measure(link, other, ids))


if __name__ == "__main__":
    main()
