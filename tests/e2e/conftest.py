import pytest

from native import EXAMPLES, Installation


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Each test runs in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("prefix"))


@pytest.fixture(scope="session")
def spin(installed):
    return installed.plugin(EXAMPLES / "spin.c")


@pytest.fixture(scope="session")
def snow(installed):
    return installed.plugin(EXAMPLES / "snow.c")
