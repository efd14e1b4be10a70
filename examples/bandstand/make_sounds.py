"""Writes the bandstand's sounds into assets/."""

import math
import struct
import wave
from collections.abc import Sequence
from pathlib import Path

RATE = 8000


def note(hertz: float, seconds: float, decay: float) -> list[float]:
    """A tone with its octave, which falls by `e` in `1 / decay` seconds."""
    times = [frame / RATE for frame in range(round(seconds * RATE))]
    return [
        min(1, 200 * time, 200 * (seconds - time))
        * math.exp(-decay * time)
        * (math.sin(math.tau * hertz * time) + 0.3 * math.sin(2 * math.tau * hertz * time))
        for time in times
    ]


def tune(semitones: Sequence[int], beat: float) -> list[float]:
    return [sample for step in semitones for sample in note(220 * 2 ** (step / 12), beat, 4)]


def write(name: str, samples: Sequence[float]) -> None:
    with wave.open(str(Path(__file__).parent / "assets" / name), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(b"".join(struct.pack("<h", round(8000 * each)) for each in samples))


if __name__ == "__main__":
    write("bell.wav", note(440, 1, 5))
    write("buzz.wav", [(frame % 50) / 25 - 1 for frame in range(1000)])
    write("march.wav", tune([0, 7, 4, 7, -3, 4, 2, 7], 0.25))
    write("waltz.wav", tune([-12, 4, 7, -5, 2, 9], 0.35))
