"""Making sounds, reading them back, and a JACK server with no hardware."""

import os
import subprocess
import uuid
from pathlib import Path

import numpy as np

from kit import FPS, ffmpeg, scrim, wait_for, write_show

RATE = 48000
FRAME = RATE // FPS
SEAM = RATE // 250


def tone(seconds, hertz=440.0, level=0.5, rate=RATE, phase=0.0):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate + phase)


def hiss(count, seed=0):
    """Noise that 16 bits hold exactly, and that tells where in it any part lies."""
    return np.random.default_rng(seed).integers(-12000, 12000, count) / 32768


def write_sound(name, samples, rate=RATE, arguments="-c:a pcm_f32le", before=""):
    """`samples` is shaped (count,) or (count, channels). Returns the name."""
    samples = np.asarray(samples, np.float32).reshape(len(samples), -1)
    ffmpeg(f"{before} -f f32le -ar {rate} -ac {samples.shape[1]} -i pipe: {arguments} {name}", samples.tobytes())
    return name


def read_sound(name, channels=2):
    return np.frombuffer(ffmpeg(f"-i {name} -vn -f f32le pipe:"), np.float32).reshape(-1, channels)


def listen(entities, *arguments, fps=FPS, channels=2):
    """The sound of a show of these entities, shaped (count, channels)."""
    scrim("render", write_show(entities, fps=fps), "-o", "out.wav", *arguments)
    return read_sound("out.wav", channels)


def clip(media, layer=None, sound=None, keys=None, **fields):
    return {"clip": {"media": media, **fields}, "layer": layer or {}, "sound": sound or {}, "keys": keys or {}}


def assert_same(got, want, within=1e-6):
    np.testing.assert_allclose(got, want, rtol=0, atol=within)


def assert_smooth(samples, hertz=440, level=0.5):
    """A step or a corner bends a tone far more than the tone itself does."""
    assert np.abs(np.diff(samples, 2)).max() < 2.5 * level * (2 * np.pi * hertz / RATE) ** 2


def lag_of(got, want):
    """How many samples later `got` is."""
    size = 2 << (len(got) + len(want)).bit_length()
    best = int(np.argmax(np.fft.irfft(np.fft.rfft(got, size) * np.fft.rfft(want, size).conj())))
    return best if best < size // 2 else best - size


class Jack:
    """A server that only this test knows the name of."""

    def __init__(self):
        self.name = f"scrim-{uuid.uuid4().hex[:8]}"
        self.environment = os.environ | {"JACK_DEFAULT_SERVER": self.name, "JACK_NO_START_SERVER": "1"}
        self.process = None

    def start(self, rate=RATE, channels=2):
        # In step with its clients, so that on a busy machine it waits for them and loses no samples.
        server = ["jackd", "--name", self.name, "--no-realtime", "--sync", "--timeout", "5000"]
        driver = ["-d", "dummy", "--rate", str(rate), "--period", "1024", "--playback", str(channels)]
        self.process = subprocess.Popen([*server, *driver], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_for(lambda: "system:playback_1" in self.run("jack_lsp"))

    def run(self, *command):
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=60).stdout

    def record(self, seconds, channels=2):
        ports = [f"scrim:out_{channel}" for channel in range(channels)]
        self.run("jack_rec", "-f", "heard.wav", "-d", str(seconds), "-b", "32", "-B", "1000000", *ports)
        return read_sound("heard.wav", channels)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        """A server whose client was killed may never end when asked. But JACK has room for only a few servers, and
        frees a killed one's place only when its name is used again."""
        if self.process is None:
            return
        self.kill()
        self.start()
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.kill()
            for left in Path("/dev/shm").glob(f"jack*{self.name}*"):
                left.unlink()
