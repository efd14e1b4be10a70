"""The jumps. At a run, the hero clears 4.2 m on the level, and 3.3 m to a ledge a metre higher.

A fall leads back to the last land or `haven` that was stood on, and never to another step.
"""

import math

from landscape import LIGHTHOUSE, WRECK, height
from level import Step
from mesh import Vec

DECK, CABIN_ROOF, NEST = 1.3, 2.4, 8.7  # Heights on the wreck.
LIGHTHOUSE_SIZE = 1.5
GALLERY = height(*LIGHTHOUSE) + 8.4 * LIGHTHOUSE_SIZE
THIN = 0.72  # Of a stack that takes a good aim.


def drifter(top: Vec, by: Vec, seconds: float) -> Step:
    return Step("drifter", top, props={"by": by, "seconds": seconds})


def blinkers(*tops: Vec) -> list[Step]:
    """Each appears a little after the one before, so the hero keeps up with a wave."""
    return [Step("blinker", top, props={"delay": round(1.1 * n, 1)}) for n, top in enumerate(tops)]


def spar(number: int) -> Step:
    angle = 0.55 - 1.13 * number
    x, z = WRECK[0] + 3.1 * math.sin(angle), WRECK[1] + 3.1 * math.cos(angle)
    return Step("spar", (x, CABIN_ROOF + 0.9 * (number + 1), z), yaw=angle)


def stair_step(number: int) -> Step:
    """The gaps widen towards the top, and half-way there is a landing."""
    angle = 0.5 + 0.78 * number + 0.005 * number**2
    x, z = LIGHTHOUSE[0] + 4.8 * math.sin(angle), LIGHTHOUSE[1] + 4.8 * math.cos(angle)
    return Step("landing" if number == 6 else "glass_step", (x, GALLERY - 0.9 * (13 - number), z))


RAFTS = [Step("raft", (x, 0.45, z)) for x, z in [(19.3, 37.8), (21.8, 41.4), (24.6, 44.8)]]
RIGGING = [spar(number) for number in range(6)]

SKY = [
    Step("stack", (-14, 6.1, -12)),
    Step("stack", (-16.5, 7, -15)),
    Step("stack", (-20.2, 7.9, -14.6)),
    Step("ferry", (-20, 7.9, -11.4)),  # assets/animation/ferry.clip has its way.
    Step("sky_ledge", (-18.5, 10.4, -0.4)),
    Step("bouncer", (-23.8, 10, -1.5)),
    Step("floater", (-27.8, 13.8, -4.3)),
    Step("crumbler", (-32.1, 14.2, -5.4)),
    Step("crumbler", (-35.9, 14.6, -3)),
    Step("bouncer", (-38, 14, 1)),
    Step("bouncer", (-37, 17.2, 5.6)),
    Step("sky_ledge", (-35.5, 20.8, 11.3)),
    drifter((-30.6, 20.8, 13), (5.5, 0, 0), 2.2),
    Step("crumbler", (-20.9, 21.1, 12.4)),
    Step("crumbler", (-18.3, 21.4, 9)),
    Step("bouncer", (-19.3, 20.8, 4.6)),
    Step("sky_rock", (-24.8, 24.4, 3)),
]

SHALLOWS = [Step("stack", top) for top in [(-41.5, 0.5, 11), (-45.2, 0.8, 12.2), (-49, 0.6, 12.4)]]
STACKS = [
    Step("stack", (-63, 1.2, 16.5)),
    Step("stack", (-67.1, 1.9, 15)),
    Step("stack", (-70.3, 2.5, 12.2), THIN),
    Step("crumbler", (-72.8, 2.6, 8.5)),
    Step("crumbler", (-74.4, 2.9, 4.2)),
    Step("haven", (-75, 3.2, -1.2)),
    drifter((-75, 3.2, -6), (0, 0, -6), 2.2),
    Step("stack", (-74.2, 3.7, -16), THIN),
    Step("stack", (-71.3, 4.3, -18.8), THIN),
    drifter((-67.2, 4.3, -25), (0, 0, 5.5), 2),
    Step("haven", (-62.3, 4.5, -21)),
    Step("crumbler", (-57.2, 4.9, -23.4)),
    Step("crumbler", (-52.6, 5.1, -23)),
    Step("stack", (-49.4, 5.3, -19.8), THIN),
    drifter((-52, 5, -16.6), (0, 4, 0), 2),
    Step("haven", (-52, 9.3, -11.8)),
    Step("stack", (-47.5, 6.3, -8)),
    Step("stack", (-44.3, 3.3, -4.2)),
]

LAKE = [
    *blinkers((6, 0.9, -27.8), (9, 1.1, -30.8), (12.5, 1.3, -33.3)),
    Step("cave_haven", (14.5, 1.5, -38)),
    *blinkers((13, 1.6, -42.8), (9.6, 1.8, -45.2), (5.5, 1.6, -46), (1.4, 1.2, -45.5)),
]
LAKE_BACK = [
    Step("crumbler", (-10, 1, -45)),
    Step("crumbler", (-14.2, 1.2, -43.5)),
    Step("cave_haven", (-19, 1.3, -41.5)),
    drifter((-19, 1.3, -37), (0, 0, 5), 1.8),
    Step("crumbler", (-19, 1.1, -27.8)),
]
GROTTO = [Step("bouncer", (-19.5, 0.75, -15)), Step("cave_haven", (-17, 3.7, -11.6), 0.7)]

STAIR = [stair_step(number) for number in range(13)]
