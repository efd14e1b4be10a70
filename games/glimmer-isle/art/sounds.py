"""The game's sounds, as functions of time in seconds."""

import math
import random
from collections.abc import Callable

CHIME_HERTZ = 880.0


def bell(hertz: float, time: float) -> float:
    """A struck bar, whose overtones die away sooner the higher they are."""
    if time < 0:
        return 0
    partials = [(1, 1, 4), (2, 0.35, 7), (2.76, 0.2, 10), (5.4, 0.08, 18)]
    return min(time / 0.002, 1) * sum(
        gain * math.exp(-decay * time) * math.sin(math.tau * hertz * ratio * time)
        for ratio, gain, decay in partials
    )


def chime(time: float) -> float:
    return bell(CHIME_HERTZ, time) + 0.5 * bell(CHIME_HERTZ * 1.5, time - 0.07)


def fanfare(time: float) -> float:
    notes = [(0, 0), (4, 0.14), (7, 0.28), (12, 0.42), (7, 0.7), (12, 0.84), (16, 0.84), (0, 0.84)]
    return sum(bell(440 * 2 ** (semitones / 12), time - start) for semitones, start in notes)


def hop(time: float) -> float:
    return math.exp(-18 * time) * math.sin(math.tau * (220 * time + 700 * time * time))


def splash() -> Callable[[float], float]:
    """Noise, through a low-pass filter that closes."""
    dice = random.Random(3)
    level = 0.0

    def sample(time: float) -> float:
        nonlocal level
        level += (dice.uniform(-1, 1) - level) * (0.04 + 0.4 * math.exp(-7 * time))
        return level * min(time / 0.03, 1) * math.exp(-4 * time)

    return sample


def swish() -> Callable[[float], float]:
    """Noise, through a resonant filter whose pitch rises and falls."""
    dice = random.Random(4)
    low = band = 0.0

    def sample(time: float) -> float:
        nonlocal low, band
        swell = math.sin(math.pi * min(time / 0.22, 1)) ** 2
        tuning = 0.06 + 0.2 * swell
        low += tuning * band
        band += tuning * (dice.uniform(-1, 1) - low - 0.45 * band)
        return band * swell

    return sample


def knock(hertz: float, time: float) -> float:
    """A struck block of wood."""
    if time < 0:
        return 0
    return sum(
        gain * math.exp(-decay * time) * math.sin(math.tau * hertz * ratio * time)
        for ratio, gain, decay in [(1, 1, 38), (2.3, 0.6, 60), (3.9, 0.35, 90)]
    )


def crack() -> Callable[[float], float]:
    """A thump, a burst of noise, and boards that clatter down."""
    dice = random.Random(5)
    boards = [(0.02 + 0.055 * n + dice.uniform(0, 0.03), dice.uniform(260, 620)) for n in range(8)]

    def sample(time: float) -> float:
        clatter = sum(math.exp(-4 * at) * knock(hertz, time - at) for at, hertz in boards)
        return knock(120, time) + 0.9 * dice.uniform(-1, 1) * math.exp(-30 * time) + 0.6 * clatter

    return sample


def clack(time: float) -> float:
    return knock(1250, time) + 0.8 * knock(1500, time - 0.08)


def boing(time: float) -> float:
    quiver = 2.2 * math.sin(math.tau * 17 * time)
    return math.exp(-7 * time) * math.sin(math.tau * (150 * time + 260 * time * time) + quiver)


def footstep(seed: int) -> Callable[[float], float]:
    """A soft thud, and a crunch of grit."""
    dice = random.Random(seed)
    hertz = dice.uniform(70, 100)
    grit = 0.0

    def sample(time: float) -> float:
        nonlocal grit
        grit += (dice.uniform(-1, 1) - grit) * 0.25
        thud = math.exp(-45 * time) * math.sin(math.tau * hertz * time)
        return thud + 1.2 * grit * math.exp(-28 * time)

    return sample


def rumble() -> Callable[[float], float]:
    """Stone that grinds on stone."""
    dice = random.Random(6)
    level = 0.0

    def sample(time: float) -> float:
        nonlocal level
        level += (dice.uniform(-1, 1) - level) * 0.035
        judder = 0.65 + 0.35 * math.sin(math.tau * 19 * time)
        return level * judder * min(time / 0.04, 1) * math.exp(-2.5 * time)

    return sample


def thump(time: float) -> float:
    falling = math.sin(math.tau * (190 * time - 240 * time * time))
    return math.exp(-14 * time) * falling + 0.5 * knock(420, time)


def mumble(time: float) -> float:
    """Three gruff syllables."""
    syllable, since = divmod(time, 0.13)
    hertz = (150, 185, 135)[int(syllable) % 3]
    voice = sum(math.sin(math.tau * hertz * n * since) / (1 + abs(n - 3)) for n in range(1, 7))
    return voice * math.sin(math.pi * since / 0.13) ** 2


def kindle(time: float) -> float:
    """A chord that swells under a rising run of bells."""
    swell = math.sin(math.pi * min(time / 2.6, 1) ** 2) ** 2
    chord = sum(math.sin(math.tau * hertz * time) for hertz in (110, 165, 220, 277.2))
    run = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21, 24]
    bells = sum(bell(440 * 2 ** (note / 12), time - 0.17 * n) for n, note in enumerate(run))
    return 0.4 * swell * chord + 0.6 * bells
