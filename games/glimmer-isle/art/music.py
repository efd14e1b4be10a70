"""The game's music and weather, as loops of samples."""

import math
import random
from collections.abc import Callable

RATE = 16_000
WIND_RATE = 8_000

Note = Callable[[float, float], float]


def hertz_of(semitones: int) -> float:
    """Counted from the A at 220 Hz, the key of the shards' chimes."""
    return 220 * math.pow(2, semitones / 12)


def pluck(hertz: float, time: float) -> float:
    return min(time / 0.004, 1) * sum(
        math.exp(-(1.6 + 1.4 * n) * time) * math.sin(math.tau * hertz * n * time) / n**1.6
        for n in (1, 2, 3, 4)
    )


def pad(hertz: float, time: float) -> float:
    """Two voices, a little apart, that swell and go in six seconds."""
    angle = math.tau * hertz * time
    voices = math.sin(angle * 0.998) + math.sin(angle * 1.002) + 0.25 * math.sin(2 * angle)
    return math.sin(math.pi * time / 6) ** 2 * voices


def add_note(loop: list[float], note: Note, semitones: int, start: float, gain: float) -> None:
    """What rings on past the loop's end comes round to its start."""
    hertz = hertz_of(semitones)
    first = round(start * RATE)
    for frame in range((6 if note is pad else 3) * RATE):
        loop[(first + frame) % len(loop)] += gain * note(hertz, frame / RATE)


def isle_theme() -> list[float]:
    """Eight bars of four seconds: broken chords, a pad, and a tune on the pentatonic scale."""
    chords = [(0, 7, 16), (-3, 4, 12), (-7, 0, 9), (-5, 2, 11)] * 2
    tune: list[list[int | None]] = [
        [16, None, 19, 21, 19, None, 16, None],
        [14, None, 12, None, None, None, 9, 12],
        [14, None, 16, 14, 12, None, 9, None],
        [7, None, None, None, 14, None, None, None],
        [16, None, 19, 21, 24, None, 21, 19],
        [21, None, 16, None, None, None, 14, 16],
        [21, None, 19, 16, 14, None, 12, None],
        [14, None, None, 16, 14, None, None, None],
    ]
    loop = [0.0] * (32 * RATE)
    for bar, (chord, notes) in enumerate(zip(chords, tune, strict=True)):
        for semitones in chord:
            add_note(loop, pad, semitones - 12 * (semitones > 10), 4 * bar - 1, 0.07)
        for beat, sung in enumerate(notes):
            start = 4 * bar + beat / 2
            add_note(loop, pluck, chord[(0, 1, 2, 1)[beat % 4]] - 12 * (beat == 0), start, 0.22)
            if sung is not None:
                add_note(loop, pluck, sung, start, 0.5)
    return loop


def cave_theme() -> list[float]:
    """A low drone in the relative minor, and notes that fall like drops."""
    loop = [0.0] * (16 * RATE)
    for bar, chord in enumerate([(-15, -8), (-15, -5), (-19, -8), (-17, -10)]):
        for semitones in chord:
            add_note(loop, pad, semitones, 4 * bar - 1, 0.16)
    for start, semitones in [(1, 21), (2.5, 16), (6, 19), (7, 24), (10.5, 16), (13, 14), (14, 9)]:
        add_note(loop, pluck, semitones, start, 0.3)
    return loop


def noise_loop(
    seed: int, frames: int, opening: Callable[[float], float], swell: Callable[[float], float]
) -> list[float]:
    """Noise through two low-pass filters. Both functions take the phase, from 0 to 1.

    The same noise goes through twice, so that the filters end as they began and there is no seam.
    """
    dice = random.Random(seed)
    noise = [dice.uniform(-1, 1) for _ in range(frames)]
    first = second = 0.0
    loop = []
    for frame, sample in enumerate(noise * 2):
        phase = frame % frames / frames
        first += (sample - first) * opening(phase)
        second += (first - second) * opening(phase)
        loop.append(second * swell(phase))
    return loop[frames:]


def wind(seed: int) -> list[float]:
    def gust(phase: float) -> float:
        angle = math.tau * phase
        return 0.55 + 0.25 * math.sin(angle + 0.5 * seed) + 0.15 * math.sin(3 * angle + seed)

    return noise_loop(seed, 9 * WIND_RATE, lambda phase: 0.1 + 0.3 * gust(phase), gust)


def waves() -> list[float]:
    """Two breakers of unlike size, which rise quickly and run out."""

    def surge(phase: float) -> float:
        total = 0.12
        for start, size in [(0, 1), (0.54, 0.7)]:
            age = (phase - start) % 1 * 12
            total += size * age**2 * math.exp(2 - 2 * age)
        return total

    return noise_loop(3, 9 * RATE, lambda phase: 0.12 + 0.5 * surge(phase), surge)
