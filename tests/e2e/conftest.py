import pytest


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Each test runs in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)
