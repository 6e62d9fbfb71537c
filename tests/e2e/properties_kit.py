"""Finding the rows of the editor's Properties, and checking what they did to the show."""

import contextlib

from kit import wait_for


def row(app, address):
    """The row of "component/field"."""
    return app.panel("Properties").locator(f'[data-field="{address}"]')


def box(app, label):
    return app.panel("Properties").get_by_role("textbox", name=label, exact=True)


def expect_set(app, address, wanted):
    """Waits until what users have set at "entity/component/field", or a start of that, is `wanted`. None is unset."""

    def value():
        found = app.show()
        for step in address.split("/", 2):
            found = None if found is None else found.get(step)
        return found

    with contextlib.suppress(AssertionError):
        wait_for(lambda: value() == wanted)
    assert value() == wanted
