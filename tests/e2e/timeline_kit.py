"""Finding things on the editor's timeline, which is a canvas, through the outline that it keeps for screen readers."""

import json

from playwright.sync_api import expect

from editor_kit import centre


class Timeline:
    """Points are of the page. Each look-up waits until the thing is there and the view has come to rest."""

    def __init__(self, editor):
        self.editor = editor
        self.panel = editor.panel("Timeline")
        self.canvas = self.panel.get_by_role("application", name="Tracks")
        self.outline = self.panel.locator("[role=listbox][aria-busy=false]")

    def item(self, kind, name, at=None):
        """A track, layer, break, cue, lane, key or handle. `at` is its frame, or "START:END" for a layer."""
        wanted = {"kind": kind, "name": name, **({} if at is None else {"at": at})}
        parts = (f"[data-{key}={json.dumps(str(value), ensure_ascii=False)}]" for key, value in wanted.items())
        return self.outline.locator("".join(parts))

    def box(self, kind, name, at=None):
        self.editor.await_answers()
        return self.item(kind, name, at).first.bounding_box()

    def point(self, kind, name, at=None):
        self.editor.await_answers()
        return centre(self.item(kind, name, at).first)

    def layer(self, id, at=None, side=None):
        """Its middle, or a point on the edge of its "start" or its "end"."""
        box = self.box("layer", id, at)
        across = {None: box["width"] / 2, "start": 2, "end": box["width"] - 3}[side]
        return box["x"] + across, box["y"] + box["height"] / 2

    def axis(self):
        """The page's x of frame 0, and the pixels to a frame."""
        self.editor.await_answers()
        zero, scale = self.outline.evaluate("({dataset}) => [+dataset.zero, +dataset.scale]")
        return self.canvas.bounding_box()["x"] + zero, scale

    def x(self, frame):
        zero, scale = self.axis()
        return zero + frame * scale

    def at(self, frame, track):
        return self.x(frame), self.point("track", track)[1]

    def ruler(self, frame):
        return self.x(frame), self.canvas.bounding_box()["y"] + 10

    def in_lane(self, address, frame, height=0.5):
        """`address` begins with the id. A `height` of 0 is the lane's bottom, and 1 its top."""
        box = self.box("lane", address)
        return self.x(frame), box["y"] + 1 + (box["height"] - 2) * (1 - height)

    def click(self, point, *held, **how):
        self.editor.await_no_dialog()
        for key in held:
            self.editor.page.keyboard.down(key)
        self.editor.page.mouse.click(*point, **how)
        for key in held:
            self.editor.page.keyboard.up(key)

    def drag_by(self, start, frames, down=0, **how):
        """Sideways by frames, and down by pixels."""
        self.editor.drag(start, (start[0] + frames * self.axis()[1], start[1] + down), **how)

    def seek(self, frame):
        self.click(self.ruler(frame))

    def expect_selected(self, *names):
        chosen = self.outline.locator("[aria-selected=true]:not([data-kind=key])")
        for name in names:
            expect(
                chosen.and_(self.outline.locator(f"[data-name={json.dumps(name, ensure_ascii=False)}]"))
            ).to_have_count(1)
        expect(chosen).to_have_count(len(names))
