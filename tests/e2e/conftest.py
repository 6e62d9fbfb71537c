import pytest

from editor_kit import browser, editor  # noqa: F401
from kit import ROOT
from link_kit import join, peer_program  # noqa: F401
from native import EXAMPLES, Installation, run
from sound_kit import Jack
from xvfb import virtual_display


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Each test runs in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["cpu", "gl"])
def backend(request, monkeypatch):
    """Runs a test on each back end. The kit's render(), scrim() and Player follow it."""
    monkeypatch.setenv("BACKEND", request.param)
    return request.param


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("prefix"))


@pytest.fixture(scope="session")
def spin(installed):
    return installed.plugin(EXAMPLES / "spin.c")


@pytest.fixture(scope="session")
def snow(installed):
    return installed.plugin(EXAMPLES / "snow.c")


@pytest.fixture
def display():
    with virtual_display() as server:
        yield server


@pytest.fixture
def jack():
    """A JACK server of the test's own, not yet started."""
    server = Jack()
    yield server
    server.close()


@pytest.fixture(scope="session")
def desk_program(tmp_path_factory):
    made = tmp_path_factory.mktemp("desk") / "jack_desk"
    run("cc", "-O1", ROOT / "tests/e2e/jack_desk.c", "-ljack", "-lltc", "-lm", "-o", made)
    return made
