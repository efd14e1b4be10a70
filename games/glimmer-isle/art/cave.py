"""The cave: its plan, its rock and its crystals, and its mouth in the hillside."""

import math
import random

import courses
from formats import Material
from landscape import Point, distance_to_segment, ease, lattice, swell
from level import Level
from mesh import Mesh, Vec, ball, blend, box, color, lathe, shade
from props import MATTE, STONE, Parts

WAY_OUT = (0.0, 19.0)
POOL = (0.0, -5.0)
ISLAND = (-4.2, -45.5)  # In the lake.
# Each is hollow to a radius round the line between two points.
HOLLOWS: list[tuple[Point, Point, float]] = [
    (WAY_OUT, (0, 4), 4.2),
    ((-1, -4), (1, -6), 12),
    ((3, -14), (5, -27), 4.6),
    ((-14, -38), (8, -38), 13.5),
    ((-19, -27), (-19, -14), 4.6),
    ((-17, -11), (-18, -13), 7.5),
    ((-8, -7), (-15, -8), 4),
]
SLIMES = [(-4.5, 2.5), (8.5, -5)]
# Their colour, X, Z and size.
CRYSTALS = [
    ("teal", 0, -5.8, 2.5),
    ("violet", 2.4, 11, 0.7),
    ("teal", -2.8, 6, 0.8),
    ("violet", 8.5, -1, 1.3),
    ("teal", 9, -9, 1),
    ("violet", -2, -14.5, 1.6),
    ("violet", -8, 0.5, 1.1),
    ("teal", -7, -12, 0.9),
    ("violet", -23, -13, 1.3),
    ("teal", -21.5, -22.5, 0.8),
    ("teal", 7.6, -22, 0.9),
    ("violet", -4.2, -48, 2.2),
    ("teal", -4, -35, 4),
    ("violet", 18.5, -34, 3),
    ("teal", 10, -49, 2.6),
    ("violet", -24, -36, 3),
    ("teal", -15, -48.5, 2.6),
]

FLOOR, WALL, MOSS = color("#7b7890"), color("#666283"), color("#3f8f86")


def room(x: float, z: float) -> float:
    """How far it is to the wall; negative in the rock."""
    widest = max(radius - distance_to_segment(x, z, start, end) for start, end, radius in HOLLOWS)
    return widest + 0.4 * swell(4 * x, 4 * z)


def floor(x: float, z: float) -> float:
    """It rises to the walls, and dips to a ring of shallow water round the great crystal.

    In the north it drops to the bed of the lake.
    """
    from_pool = math.dist((x, z), POOL)
    dip = 0.9 * ease(2.4, 4, from_pool) * ease(7.6, 5.4, from_pool)
    dip += 4.5 * ease(-24, -27.5, z) * ease(2.8, 5.8, math.dist((x, z), ISLAND))
    return 0.6 + 0.12 * swell(5 * z, 5 * x) + 3 * ease(1.8, -1, room(x, z)) - dip


def on_floor(point: Point) -> Vec:
    return point[0], floor(*point), point[1]


def ceiling(x: float, z: float) -> float:
    """It passes below the floor within the rock, which closes the cave."""
    space = room(x, z)
    vault = 2.1 * math.sqrt(space) if space > 0 else 7 * space
    return 2.4 + vault + 0.4 * swell(7 * x, 6 * z)


def hollow(dice: random.Random) -> tuple[Parts, Parts]:
    """The floor, and the roof."""
    rock, roof = Mesh(), Mesh()
    for flat in lattice(dice, (-32, -56), 42, 68, 1.4):
        if max(room(x, z) for x, z in flat) > -1:
            x, z = flat[0]
            ground = blend(FLOOR, MOSS, ease(0.1, 0.7, swell(2.5 * x + 4, 2.5 * z)))
            paint = blend(ground, WALL, ease(2, 1, room(x, z)))
            rock.face([(x, floor(x, z), z) for x, z in flat], paint)
            roof.face([(x, ceiling(x, z), z) for x, z in reversed(flat)], WALL)
    for _ in range(420):
        x, z = dice.uniform(-27, 21), dice.uniform(-51, 14)
        length = dice.uniform(0.08, 0.26) * (ceiling(x, z) - max(floor(x, z), 0))
        spike = lathe([(length / 4, -0.5), (length / 9, length / 2), (0, length)], 5, FLOOR)
        if room(x, z) > 3 and math.dist((x, z), (-17.5, -13.5)) > 5:  # Clear of the grotto's leap.
            roof += spike.turned(x, math.pi).at(x, ceiling(x, z), z)
        elif 0.8 < room(x, z) < 1.7:
            roof += spike.scaled(1.5, 2, 1.5).at(x, floor(x, z), z)
    return [(rock.dappled(dice, 0.14), MATTE)], [(roof.dappled(dice, 0.14), MATTE)]


def crystals(dice: random.Random, code: str) -> Parts:
    """Three sets of faces glow by different amounts, or the glow would flatten the facets."""
    paint = color(code)
    cluster = Mesh()
    for number in range(8):
        tall = dice.uniform(0.6, 1.3) if number else 2
        prism = lathe([(tall / 10, -0.3), (tall / 7, 0.75 * tall), (0, tall)], 6, shade(paint, 0.5))
        lean = dice.uniform(0.35, 0.9) if number else 0.08
        cluster += prism.turned(0, lean).at(0, 0, 0.2 if number else 0).turned(number * 0.9)
    sets = [Mesh(), Mesh(), Mesh()]
    for first in range(0, len(cluster.corners), 3):
        triangle = cluster.corners[first : first + 3]
        a, b, c = (corner.position for corner in triangle)
        across = (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])
        along = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
        sets[math.floor(math.atan2(across, along) * 3 / math.pi + 0.3) % 3].corners += triangle
    return [
        (mesh, Material(roughness=0.25, emissive=paint[:3], glow=glow))
        for mesh, glow in zip(sets, (0.35, 0.8, 1.6), strict=True)
    ]


def mouth(dice: random.Random) -> Parts:
    """Arches of boulders round a dark hole, which faces +Z."""
    rocks = Mesh()
    for z, reach, radius in [(0, 2.3, 0.95), (-1.3, 2.6, 1.3), (-2.6, 2.4, 1.6)]:
        for step in range(7):
            angle = math.pi * step / 6
            lump = ball(radius * dice.uniform(0.95, 1.15), STONE, 6).roughened(dice, 0.15)
            x, y = reach * math.cos(angle), 0.3 + 1.3 * reach * math.sin(angle)
            rocks += lump.turned(step, z).at(x, y, z)
    dark = box(4, 3.8, 1.2, color("#000000")).at(0, 1.5, -1.5)
    return [(rocks.dappled(dice, 0.1), MATTE), (dark, Material(roughness=1))]


def build() -> Level:
    level = Level()
    level.put_solid("cave", (0, 0, 0), "ground")
    level.put_solid("cave_roof", (0, 0, 0))
    level.put_course("lake", courses.LAKE)
    level.put_course("lake_back", courses.LAKE_BACK)
    level.put_course("grotto", courses.GROTTO)
    level.put_shard("lake_shard", on_floor(ISLAND))
    level.put_shard("grotto_shard", courses.GROTTO[-1].top)
    for kind, x, z, size in CRYSTALS:
        node = level.put(f"crystals_{kind}", (x, max(floor(x, z), -0.6), z), x + z, size)
        if z < -30:  # These light the lake.
            node["overrides"] = {"glow": {"Light.intensity": 45, "Light.range": 22}}
    for x, z in SLIMES:
        level.put("slime", (x, floor(x, z) + 0.1, z), x)
    return level
