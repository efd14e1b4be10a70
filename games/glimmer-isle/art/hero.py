"""The hero's skeleton, the body that is skinned to it, and the sword."""

import math
from itertools import pairwise

from formats import Material
from landscape import ease
from mesh import Mesh, Vec, Weights, ball, box, color, lathe, rod, shade
from props import BARK, GLIMMER, MATTE, RUNES, SLATE, WHITE, Parts
from rig import Joint, Move, Skeleton, along

COAT, SKIN, STRAW = color("#e8593c"), color("#f5c9a0"), color("#f3cf63")
SCARF, CHEEK, HAIR = color("#2fb7b0"), color("#f29a86"), color("#6b4128")

SIDES = {"L": -1, "R": 1}
# Heights.
HIP, KNEE, ANKLE = 0.56, 0.33, 0.1
SHOULDER, ELBOW, WRIST = 0.92, 0.73, 0.56
# From the middle.
LEG_X, ARM_X = 0.11, 0.245

SKELETON: Skeleton = {
    "hips": Joint(None, (0, HIP, 0)),
    "spine": Joint("hips", (0, 0.66, 0)),
    "chest": Joint("spine", (0, 0.82, 0)),
    "head": Joint("chest", (0, 1.04, 0)),
    "eyes": Joint("head", (0, 1.24, -0.23)),
    "hat": Joint("head", (0, 1.38, 0)),
    "pack": Joint("chest", (0, 0.92, 0.18)),
    "scarf": Joint("chest", (-0.15, 1.02, 0.1)),
    "scarf_end": Joint("scarf", (-0.15, 1.02, 0.36)),
}
for side, sign in SIDES.items():
    SKELETON |= {
        f"arm.{side}": Joint("chest", (sign * ARM_X, SHOULDER, 0)),
        f"forearm.{side}": Joint(f"arm.{side}", (sign * ARM_X, ELBOW, 0)),
        f"hand.{side}": Joint(f"forearm.{side}", (sign * ARM_X, WRIST, 0)),
        f"thigh.{side}": Joint("hips", (sign * LEG_X, HIP, 0)),
        f"shin.{side}": Joint(f"thigh.{side}", (sign * LEG_X, KNEE, 0)),
        f"foot.{side}": Joint(f"shin.{side}", (sign * LEG_X, ANKLE, 0)),
    }
# Where the sword goes.
SKELETON |= {
    "grip": Joint("hand.R", (ARM_X, WRIST - 0.045, 0), Move(-0.1)),
    "sheath": Joint("pack", (0.2, 1.03, 0.395), Move(-0.98, math.pi / 2)),
}


def coat_weights(x: float, y: float, z: float) -> Weights:
    """The hem goes partly with the thighs, so that knees do not come through it."""
    if y >= HIP:
        return along(y, (0.58, "hips"), (0.72, "spine"), (0.88, "chest"))
    right = round(ease(-0.15, 0.15, x), 2)
    return ("hips", 0.5), ("thigh.L", (1 - right) / 2), ("thigh.R", right / 2)


def trunk() -> Mesh:
    coat = lathe([(0.28, 0.47), (0.245, 0.6), (0.23, 0.72), (0.215, 0.86), (0.16, 1)], 8, COAT)
    coat += lathe([(0.256, 0.6), (0.246, 0.66)], 8, BARK)
    coat += box(0.08, 0.075, 0.03, STRAW).at(0, 0.63, -0.235)
    for y in (0.75, 0.85):
        coat += ball(0.022, STRAW, 4).at(0, y, -0.21)
    collar = lathe([(0.19, 0.93), (0.225, 0.99), (0.15, 1.06)], 8, SCARF)
    pack = box(0.32, 0.32, 0.18, BARK).at(0, 0.75, 0.28)
    pack += box(0.34, 0.12, 0.2, shade(BARK, 1.5)).at(0, 0.86, 0.285)
    pack += rod((-0.11, 0.98, 0.29), (0.21, 0.98, 0.29), (0.07, 0.07), 6, WHITE)
    return coat.skinned(coat_weights) + collar.fixed_to("chest") + pack.fixed_to("pack")


def scarf_tail() -> Mesh:
    """At rest it streams straight back, and clips let it down."""
    tail = lathe([(0.05, 0), (0.065, 0.18), (0.07, 0.26), (0.075, 0.34), (0.08, 0.46)], 4, SCARF)
    tail += lathe([(0.08, 0.46), (0.085, 0.53)], 4, WHITE)
    tail = (
        tail.scaled(1.3, 1, 0.35).turned(0, math.pi / 2).rolled(0.6).at(*SKELETON["scarf"].position)
    )
    return tail.skinned(lambda x, y, z: along(z, (0.26, "scarf"), (0.46, "scarf_end")))


def head() -> Mesh:
    face = ball(0.25, SKIN, 10).at(0, 1.24, 0) + ball(0.035, CHEEK, 5).at(0, 1.19, -0.24)
    face += ball(0.245, HAIR, 8).scaled(1.06, 0.85, 0.9).at(0, 1.26, 0.075)
    eyes = Mesh()
    for sign in SIDES.values():
        eye = ball(0.045, SLATE, 6).scaled(0.7, 1.05, 0.5)
        eye += ball(0.012, WHITE, 4).at(0.008, 0.016, -0.018)
        eyes += eye.at(0, 1.245, -0.232).turned(-0.4 * sign)
        face += ball(0.04, CHEEK, 6).scaled(1, 0.7, 0.4).at(0, 1.17, -0.222).turned(-0.68 * sign)
    hat = lathe([(0.43, 1.33), (0.44, 1.35), (0.23, 1.43), (0.17, 1.58), (0, 1.62)], 9, STRAW)
    hat += lathe([(0.245, 1.42), (0.217, 1.48)], 9, COAT)
    feather = lathe([(0.01, 0), (0.05, 0.17), (0, 0.33)], 4, WHITE).scaled(0.35, 1, 1)
    hat += feather.turned(0.4, 0.6).at(0.21, 1.45, 0.02)
    return face.fixed_to("head") + eyes.fixed_to("eyes") + hat.fixed_to("hat")


def arm(side: str) -> Mesh:
    rings = [(0.07, WRIST + 0.04), (0.064, ELBOW - 0.05), (0.066, ELBOW), (0.068, ELBOW + 0.05)]
    sleeve = lathe([*rings, (0.075, SHOULDER), (0.04, SHOULDER + 0.06)], 6, COAT)
    sleeve += lathe([(0.078, WRIST), (0.078, WRIST + 0.045)], 6, WHITE)
    stops = (ELBOW - 0.07, f"forearm.{side}"), (ELBOW + 0.07, f"arm.{side}")
    hand = ball(0.068, SKIN, 6).at(0, WRIST - 0.045, 0).fixed_to(f"hand.{side}")
    return (sleeve.skinned(lambda x, y, z: along(y, *stops)) + hand).at(SIDES[side] * ARM_X, 0, 0)


def leg(side: str) -> Mesh:
    rings = [(0.062, 0.18), (0.068, KNEE - 0.05), (0.074, KNEE), (0.078, KNEE + 0.05), (0.09, HIP)]
    cloth = lathe(rings, 6, SLATE) + lathe([(0.07, 0.07), (0.075, 0.15), (0.09, 0.22)], 6, BARK)
    stops = (
        (ANKLE - 0.04, f"foot.{side}"),
        (ANKLE + 0.06, f"shin.{side}"),
        (KNEE - 0.07, f"shin.{side}"),
        (KNEE + 0.07, f"thigh.{side}"),
    )
    boot = lathe([(0.088, 0), (0.092, 0.06), (0.06, 0.125)], 6, BARK).scaled(1, 1, 1.6)
    boot = boot.at(0, 0, -0.045).fixed_to(f"foot.{side}")
    return (cloth.skinned(lambda x, y, z: along(y, *stops)) + boot).at(SIDES[side] * LEG_X, 0, 0)


def body() -> Parts:
    return [(trunk() + scarf_tail() + head() + arm("L") + arm("R") + leg("L") + leg("R"), MATTE)]


def sword() -> Parts:
    """The middle of its grip is at the origin. It points along -Z, with an edge up."""
    hilt = lathe([(0.025, -0.09), (0.025, 0.08)], 6, BARK) + ball(0.04, STRAW, 5).at(0, -0.11, 0)
    hilt += box(0.06, 0.045, 0.24, STRAW).at(0, 0.09, 0)
    blade = lathe([(0.05, 0.1), (0.065, 0.56), (0, 0.7)], 4, color("#e4edf2")).turned(math.pi / 4)
    gem = ball(0.035, GLIMMER, 4).scaled(1.3, 1, 1).at(0, 0.09, 0)
    parts = [(hilt, MATTE), (blade.scaled(0.3, 1, 1), Material(roughness=0.35)), (gem, RUNES)]
    return [(mesh.turned(0, -math.pi / 2), material) for mesh, material in parts]


def slash() -> Parts:
    """The streak that the sword leaves: a crescent round the origin, with its thick end at -Z."""

    def across(share: float) -> list[Vec]:
        angle, width = 2.1 * share, 0.32 * math.sin(math.pi * share**0.45)
        edges = [(1.25 - width, -0.6 * width), (1.25, 0)]
        return [(r * math.sin(angle), y, -r * math.cos(angle)) for r, y in edges]

    streak = Mesh()
    for start, end in pairwise(across(number / 16) for number in range(17)):
        streak.face([*start, *reversed(end)], WHITE)
    return [(streak, Material(emissive=(0.55, 0.9, 1), glow=1.6, double_sided=True))]
