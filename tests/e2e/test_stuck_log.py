"""A show does not wait for whoever reads its messages."""

import contextlib
import os

import pytest

from kit import Player, wait_for, write_show


class Piped(Player):
    """Its standard error is read only when `log` is."""

    def __init__(self, path, reading, writing):
        self.reading, self.said = reading, b""
        os.set_blocking(reading, False)
        super().__init__(path, preexec_fn=lambda: os.dup2(writing, 2))

    @property
    def log(self):
        with contextlib.suppress(BlockingIOError):
            while True:
                self.said += os.read(self.reading, 1 << 16)
        return self.said.decode(errors="replace")


@pytest.mark.parametrize("make_ends", [os.pipe, os.openpty])
def test_messages_that_nobody_reads_are_lost_and_the_loss_is_told(make_ends):
    reading, writing = make_ends()
    with open(reading), open(writing), Piped(write_show({}), reading, writing) as player:
        for n in range(200):
            assert player.patch({f"{n:01000}": {"solid": {"colour": 1}}}, "?transient")["warnings"]
        assert player.post("seek/3")["frame"] == 3
        assert os.get_blocking(writing)

        def is_told():
            player.patch({"late": {"solid": {"colour": 1}}}, "?transient")
            player.call("DELETE", "transient")
            return "late/solid/colour" in player.log

        wait_for(is_told)
        assert "messages were lost here" in player.log
