"""The editor in Debian's Chromium, driven through Playwright."""

import contextlib
import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from kit import Player, wait_for, write_show

PATIENCE_MS = 30_000
FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-sync"]

# SCRIM_TEST_LAG_MS holds back each of the server's answers by up to so long, which shows where a test relies on a race.
LAG_MS = int(os.environ.get("SCRIM_TEST_LAG_MS", "0"))

# Runs before the page's own script. `answered()` resolves once the page has heard back about each request until now.
WIRETAP = """(lagMs) => {
    const pause = (ms = Math.random() * lagMs) => ms && new Promise((go) => setTimeout(go, ms));
    const ask = fetch;
    window.sockets = [];
    window.noticed = new Set();
    const note = () => document.querySelectorAll(".notice").forEach((each) => noticed.add(each.textContent));
    addEventListener("load", () => {
        new MutationObserver(note).observe(document.querySelector(".notices"), { childList: true });
    });
    window.fetch = (...what) => ask(...what).then(async (reply) => (await pause(), reply));
    window.WebSocket = class extends WebSocket {
        open = new Set();
        send(message) {
            const [, ticket, name] = /^{"ticket":(\\d+),"do":"(\\w+)"/.exec(message) ?? [];
            if (ticket && name !== "status") this.open.add(+ticket);
            super.send(message);
        }
        set onmessage(hear) {
            const take = (message) => {
                hear(message);
                if (!this.open.size || typeof message.data !== "string") return;
                const head = JSON.parse(message.data.split("\\n", 1)[0]);
                for (const { ticket } of head.answers ?? []) this.open.delete(ticket);
            };
            let last;
            const later = (message) => (last = Promise.all([last, pause()]).then(() => take(message)));
            super.onmessage = hear && (lagMs ? later : take);
            sockets.push(this);
        }
    };
    window.answered = async (patienceMs) => {
        const deadline = performance.now() + patienceMs;
        for (const [socket, tickets] of sockets.map((each) => [each, [...each.open]])) {
            while (socket.readyState === socket.OPEN && tickets.some((each) => socket.open.has(each))) {
                if (performance.now() > deadline) throw new Error("a request has had no answer");
                await pause(2);
            }
        }
    };
}"""

expect.set_options(timeout=PATIENCE_MS)


@contextlib.contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "Chromium is not installed"
    with (
        sync_playwright() as playwright,
        contextlib.closing(
            playwright.chromium.launch(executable_path=path, args=[*FLAGS, "--disable-component-update"])
        ) as launched,
    ):
        yield launched


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


class Editor:
    """A page on a Player. As a context it fails if the page's script threw, or asked another server for anything."""

    def __init__(self, browser, player, workspace="edit", size=(1280, 720), query="", **context):
        self.player = player
        self.faults = []
        self.address = f"http://{player.host}:{player.port}/"
        self.context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **context)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(f"({WIRETAP})({LAG_MS})")
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(error.stack))
        self.page.on("console", self._hear)
        self.page.goto(f"{self.address}{query}#{workspace}")
        expect(self.page.get_by_role("main")).not_to_contain_text("Connecting to the show")

    def _hear(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            with contextlib.suppress(Exception):
                self.page.screenshot(path="failure.png")
        self.context.close()
        assert not self.faults

    def panel(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def tab(self, name):
        """Clicks a tab, such as a workspace's."""
        self.page.get_by_role("tab", name=name, exact=True).click()

    def choose(self, name):
        """Clicks an item of the open menu."""
        self.page.get_by_role("menu").get_by_label(name, exact=True).click()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def press_in_a_run(self, *keys):
        """With no pause between them by the page's clock, however slow the machine is."""
        self.page.evaluate("() => { const now = performance.now(); performance.now = () => now; }")
        self.press(*keys)
        self.page.evaluate("delete performance.now")

    def await_notice(self, text):
        """One that has been shown since the last was awaited, even if it has gone again."""
        wait_for(lambda: any(text in each for each in self.page.evaluate("[...noticed]")), PATIENCE_MS / 1000)
        self.page.evaluate("noticed.clear()")

    def type_into(self, label, text, within=None):
        """Replaces a field's text, and presses Enter."""
        (within or self.page).get_by_role("textbox", name=label, exact=True).click()
        self.press("Control+a")
        self.page.keyboard.type(text)
        self.press("Enter" if text else "Delete", *["Enter"] * (not text))

    def select(self, *ids):
        """Selects entities by their names."""
        for at, name in enumerate(ids):
            self.press("Control+Shift+f" if at else "Control+f")
            self.pick(name)

    def pick(self, title):
        """Searches the open list for an item, and clicks it."""
        self.page.get_by_role("dialog").get_by_role("searchbox").fill(title)
        self.page.get_by_role("dialog").get_by_role("option", name=title, exact=True).click()

    def await_no_dialog(self):
        """One stays until its edit is answered, and until then it takes every click and key."""
        expect(self.page.locator("dialog[open]")).to_have_count(0)

    def drag(self, start, end, release=True, button="left"):
        """Between two points of the page."""
        self.await_no_dialog()
        self.page.mouse.move(*start)
        self.page.mouse.down(button=button)
        self.page.mouse.move(*end, steps=4)
        if release:
            self.page.mouse.up(button=button)

    def await_answers(self):
        """The server has an edit before the page hears of it, and the page may then select or scroll."""
        if not self.page.is_closed():
            self.page.evaluate("(ms) => answered(ms)", PATIENCE_MS)

    def show(self):
        """What users have set, as the server has it. The page has heard of its own part in that."""
        entities = self.player.get("entities?set")
        self.await_answers()
        return entities


def drop_from_desktop(page, point, *paths):
    """As the desktop would: the browser itself reads the files and folders."""
    session = page.context.new_cdp_session(page.page)
    data = {"items": [], "files": [str(Path(path).resolve()) for path in paths], "dragOperationsMask": 1}
    for step in ["dragEnter", "dragOver", "drop"]:
        session.send("Input.dispatchDragEvent", {"type": step, "x": point[0], "y": point[1], "data": data})


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture
def editor(browser):
    """editor(entities, workspace) plays a small show, paused, and opens it. Other arguments go to the Editor."""
    with contextlib.ExitStack() as stack:

        def start(entities=None, workspace="edit", resolution=(320, 180), **more):
            player = stack.enter_context(Player(write_show(entities or {}, resolution)))
            return stack.enter_context(Editor(browser, player, workspace, **more))

        yield start
