"""The editor's 3D view, for the tests that work through it."""

from playwright.sync_api import expect

from kit import wait_for


class StageView:
    """Waits until the view has been drawn."""

    def __init__(self, editor):
        self.editor = editor
        self.element = editor.page.get_by_role("application", name="The stage")
        expect(self.element).to_have_attribute("aria-busy", "false", timeout=120_000)

    def _camera(self):
        entities = self.editor.player.get("entities")
        return next(((name, each) for name, each in entities.items() if name.startswith("editor ")), (None, {}))

    @property
    def camera(self):
        """The components of the editor's own camera, or none."""
        return self._camera()[1]

    def at(self, point):
        """Where on the page a point of the stage is."""
        asked = {"view": self._camera()[0], "points": [point]}
        [[x, y]] = self.editor.player.post("editor/stage/pixels", asked)["pixels"]
        box = self.element.bounding_box()
        return box["x"] + x, box["y"] + y

    def click(self, point):
        self.editor.page.mouse.click(*self.at(point))

    def await_selection(self, ids):
        wait_for(lambda: self.camera.get("selection", {}).get("entities") == ids)

    def look_from_the_front(self):
        self.element.focus()
        self.editor.press("1")
        wait_for(lambda: self.camera["transform"]["rotation"] == [0, 0, 0])
