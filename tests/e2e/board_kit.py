"""The board of the editor's Outputs and Routing, worked in the pixels of what it shows."""

import numpy as np
from playwright.sync_api import expect

from kit import wait_for


def on_page(editor, pixel, size):
    sheet = editor.page.locator(".sheet").bounding_box()
    return sheet["x"] + pixel[0] * sheet["width"] / size[0], sheet["y"] + pixel[1] * sheet["height"] / size[1]


def drag_pixels(editor, start, end, size, **how):
    editor.drag(on_page(editor, start, size), on_page(editor, end, size), **how)


def row(editor, name):
    return editor.page.get_by_role("listbox").get_by_role("option", name=name, exact=True)


def expect_fields(editor, **texts):
    for label, text in texts.items():
        expect(editor.panel("Map").get_by_role("textbox", name=label, exact=True)).to_have_value(str(text))


def field_of(editor, address):
    """What users have set there, or None."""
    entity, component, field = address.split("/")
    return editor.show().get(entity, {}).get(component, {}).get(field)


def wait_until_close(read, wanted, within=0.01):
    """Waits until `read` gives numbers of that shape and about those values."""
    seen = [None]

    def is_close():
        seen[0] = read()
        return np.shape(seen[0]) == np.shape(wanted) and np.allclose(seen[0], wanted, rtol=0, atol=within)

    try:
        wait_for(is_close)
    except AssertionError:
        raise AssertionError(f"{seen[0]} is not {wanted}") from None
