"""What floats, or once did: the hero's boat, the wreck, and the flotsam that leads out to it."""

import math
import random
from itertools import pairwise

from courses import CABIN_ROOF, DECK, NEST
from formats import Material
from mesh import Mesh, Rgba, Vec, ball, box, color, lathe, rod, shade
from props import BARK, BATTEN, BOARD, LEAVES, MATTE, RED, SLATE, WHITE, Parts

TAR, CANVAS = color("#6b4a36"), color("#efe3c8")
LANTERN = Material(emissive=(1, 0.6, 0.2), glow=5)


def hull(ribs: list[tuple[float, float]], keel: float, deck: float, strakes: list[Rgba]) -> Mesh:
    """A closed solid. Each rib is an X, in rising order, and half the beam there."""

    def side(x: float, half: float, sign: int) -> list[Vec]:
        shares = [number / len(strakes) for number in range(len(strakes) + 1)]
        return [(x, keel + (deck - keel) * s, sign * half * (0.3 + 0.7 * s**0.5)) for s in shares]

    rings = [side(x, half, 1) + side(x, half, -1)[::-1] for x, half in ribs]
    paints = [*strakes, BOARD, *strakes[::-1]]
    mesh = Mesh()
    for number, (aft, fore) in enumerate(pairwise(rings)):
        for at, paint in enumerate(paints):
            plank = shade(paint, 1 - 0.12 * (number % 2))
            mesh.face([aft[at], fore[at], fore[at + 1], aft[at + 1]], plank)
    mesh.face(rings[0], strakes[0])
    mesh.face(rings[-1][::-1], strakes[0])
    return mesh


def boat() -> Parts:
    """It points along X, and floats with the origin at the water."""
    ribs = [(-1.6, 0.55), (-0.8, 0.75), (0.3, 0.75), (1.2, 0.45), (1.9, 0.04)]
    wood = hull(ribs, -0.3, 0.42, [RED, WHITE, color("#2fb7b0")])
    for sign in (-1, 1):
        for (x0, z0), (x1, z1) in pairwise(ribs):
            wood += rod((x0, 0.45, sign * z0), (x1, 0.45, sign * z1), (0.07, 0.07), 4, BATTEN)
    wood += lathe([(0.06, 0.4), (0.04, 3.5)], 5, BARK).at(0.6, 0, 0)
    wood += rod((0.6, 1, 0), (-1.5, 1, 0.3), (0.04, 0.04), 4, BARK)
    sail = Mesh()
    sail.face([(0.55, 1.05, 0), (0.55, 3.4, 0), (-0.3, 1.8, 0.4)], CANVAS)
    sail.face([(0.55, 1.05, 0), (-0.3, 1.8, 0.4), (-1.45, 1.05, 0.3)], CANVAS)
    sail.face([(0.55, 3.4, 0), (-1.45, 1.05, 0.3), (-0.3, 1.8, 0.4)], RED)
    return [(wood, MATTE), (sail, LEAVES), (ball(0.12, WHITE, 5).at(1.75, 0.65, 0), LANTERN)]


def wreck(dice: random.Random) -> Parts:
    """Its mast is at the origin, and its bow, towards -X, has broken off."""
    ribs = [(float(x), 2.7 - 0.016 * x * x) for x in range(-7, 9)]
    wood = hull(ribs, -3, DECK, [TAR, TAR, shade(TAR, 1.4), TAR, color("#3f6f8f"), shade(TAR, 1.5)])
    wood += box(4, CABIN_ROOF - DECK, 3.4, TAR).at(5.6, (CABIN_ROOF + DECK) / 2 - 0.05, 0)
    wood += box(4.3, 0.12, 3.8, BATTEN).at(5.6, CABIN_ROOF - 0.06, 0)
    for z in (-0.9, 0, 0.9):
        wood += box(0.1, 0.4, 0.5, SLATE).at(3.58, DECK + 0.55, z)
    for (x0, z0), (x1, z1) in pairwise(ribs[2:]):
        for sign in (-1, 1):
            tall = DECK + dice.uniform(0.4, 0.7)
            wood += rod((x0, DECK, sign * z0), (x0, tall, sign * z0), (0.09, 0.06), 4, TAR)
            if dice.random() < 0.7:
                ends = (x0, DECK + 0.4, sign * z0), (x1, DECK + 0.4, sign * z1)
                wood += rod(*ends, (0.06, 0.06), 4, BATTEN)
    wood += lathe([(0.3, DECK), (0.2, NEST - 0.3)], 7, BARK)
    wood += lathe([(0.4, NEST - 0.5), (1.2, NEST - 0.15), (1.2, NEST)], 8, BATTEN)
    bow = hull([(-4, 0.05), (-2.5, 1.1), (-1, 1.6), (0.5, 1.8)], -2, 1.2, [TAR, shade(TAR, 1.4)])
    bow += rod((-3.5, 1.1, 0), (-6.5, 1.8, 0), (0.16, 0.07), 5, BARK)
    wood += bow.rolled(-0.55).turned(0.7).at(-9, -0.6, 4.5)
    wood += rod((7, CABIN_ROOF, 0), (9.5, 8.5, 0.5), (0.2, 0.12), 6, BARK)
    wood += rod((9.1, 7.6, -2.2), (9.1, 7.2, 3), (0.08, 0.08), 5, BARK)
    rags = Mesh()
    for strip in range(6):
        z, top, drop = -2 + 0.8 * strip, 7.55 - 0.06 * strip, dice.uniform(1.6, 3.6)
        corners: list[Vec] = [(9.1, top, z), (9.1, top, z + 0.8), (9.3, top - drop, z + 0.7)]
        rags.face([*corners, (9.3, top - 0.8 * drop, z)], RED if strip % 2 else CANVAS)
    return [(wood.dappled(dice, 0.06), MATTE), (rags, LEAVES)]


def boards(dice: random.Random, side: float) -> Mesh:
    deck = Mesh()
    for board in range(-2, 3):
        plank = box(side / 5.3, 0.12, side * dice.uniform(0.92, 1.05), BOARD)
        deck += plank.at(board * side / 5, -0.06, 0).tinted(dice, 0.15)
    return deck


def raft(dice: random.Random) -> Parts:
    """Its deck is at the origin."""
    wood = boards(dice, 2)
    barrel = lathe([(0.3, -0.85), (0.4, -0.3), (0.4, 0.3), (0.3, 0.85)], 8, TAR)
    for z in (-0.55, 0.55):
        wood += barrel.rolled(math.pi / 2).at(0, -0.5, z)
    return [(wood, MATTE)]


def spar(dice: random.Random) -> Parts:
    """A platform at the origin, on a beam from the mast, which is 3.1 m towards -Z."""
    wood = boards(dice, 1.7) + rod((0, -0.2, 0.7), (0, -0.2, -3.1), (0.09, 0.12), 5, BARK)
    return [(wood, MATTE)]
