"""The slime: a drop of jelly with a face, its morph targets, and the clips that weigh them."""

import math

from animated import Morphs
from formats import Material
from mesh import Mesh, ball, color, lathe, rod
from rig import Clip, curve, wave

JELLY = Material(roughness=0.22, emissive=(0.07, 0.025, 0.16))  # It shows in the cave.
SKIN, DARK, SHINE, CHEEK = color("#b48cff"), color("#241c3d"), color("#ffffff"), color("#ff9ccf")
HEIGHT = 0.74
PROFILE = [
    (0.28, 0),
    (0.38, 0.04),
    (0.43, 0.12),
    (0.44, 0.21),
    (0.415, 0.31),
    (0.355, 0.41),
    (0.265, 0.5),
    (0.16, 0.57),
    (0.08, 0.63),
    (0.04, 0.7),
    (0, HEIGHT),
]


def body(eyes_open: float = 1) -> Mesh:
    drop = lathe(PROFILE, 18, SKIN)
    for sign in (-1, 1):
        eye = ball(0.07, DARK, 8).scaled(0.8, 1.1, 0.5)
        eye += ball(0.02, SHINE, 6).at(0.015, 0.03, -0.026)
        eye = eye.scaled(1.3 - 0.3 * eyes_open, eyes_open, 1).turned(0, 0.4)
        drop += eye.at(0, 0.33, -0.412).turned(0.36 * sign)
        drop += ball(0.055, CHEEK, 8).scaled(1, 0.6, 0.3).at(0, 0.23, -0.43).turned(0.62 * sign)
        drop += rod((0, 0.225, -0.436), (0.05 * sign, 0.25, -0.428), (0.012, 0.012), 5, DARK)
    return drop


def targets() -> dict[str, Mesh]:
    """Squashed or stretched, it keeps about the same volume."""
    rest = body()
    return {
        "squash": rest.scaled(1.45, 0.45, 1.45),
        "stretch": rest.scaled(0.8, 1.5, 0.8),
        "lean": rest.warped(lambda x, y, z: (x + 0.3 * (y / HEIGHT) ** 2, y, z)),
        "blink": body(eyes_open=0.2),
    }


def shape(tall: float, lean: float = 0, blink: float = 0) -> Morphs:
    return {"squash": max(-tall, 0), "stretch": max(tall, 0), "lean": lean, "blink": blink}


def idle(share: float) -> Morphs:
    blink = curve(share, (0.6, 0), (0.63, 1), (0.68, 0))
    return shape(0.1 * wave(2 * share), 0.22 * wave(share), blink)


def hop(share: float) -> Morphs:
    """It leaves the ground at 0.3 s, and is back at 0.75 s: see slime_hop.clip."""
    keys = (0, 0), (0.22, -0.6), (0.3, 0.8), (0.46, 0), (0.6, 0.4), (0.68, -0.65), (0.8, 0.25)
    blink = curve(share, (0.61, 0), (0.66, 1), (0.76, 0))
    return shape(curve(share, *keys, (0.9, -0.12), (1, 0)), 0, blink)


def splat(share: float) -> Morphs:
    """It is flattened, and quivers back into shape."""
    after = max(share - 0.2, 0) / 0.8
    spring = (1 - after) ** 2
    tall = -1.15 * curve(share, (-0.03, 0), (0.05, 1)) * spring * math.cos(math.tau * 3.5 * after)
    return shape(tall, spring * wave(2.5 * after), curve(share, (0.55, 1), (0.65, 0)))


CLIPS: dict[str, Clip[Morphs]] = {
    "idle": Clip(2.5, idle),
    "hop": Clip(1.2, hop),
    "splat": Clip(1.3, splat),
}
