"""The lie of the land: its height, its landmarks and its paths, and the meshes of land and sea."""

import math
import random
from collections.abc import Iterator
from itertools import pairwise

from mesh import Corner, Mesh, Rgba, Vec, blend, color, shade

Point = tuple[float, float]

LIGHTHOUSE = (7.0, -13.0)
STONE_CIRCLE = (23.0, 6.0)
PILLARS = (-17.0, -13.0)
ISLET = (-56.0, 14.0)
JETTY = (-7.0, 33.0)
CAVE_MOUTH = (1.0, 1.5)
WRECK = (34.0, 47.0)
KEEP = (4.0, -64.0)
KEEP_FLOOR = 1.4
CAUSEWAY: tuple[Point, Point] = ((4, -34), (4, -52))
# Where the wisp waits, each time that it has been caught up with.
WISP_WAY: list[Point] = [
    (0, -30),
    (-6, -24),
    (-12, -31),
    (-15, -23),
    (-23, -25),
    (-25, -18),
    (-33, -13),
    (-31, -5),
    (-26, -10),
]

TILE_SIZE = 16  # That of a cell, in main.scene.

HILLS = [(LIGHTHOUSE, 10.5, 8.5), ((-19.0, -9.0), 8.0, 3.6), (STONE_CIRCLE, 7.0, 2.4)]
# The centre, the radius, the width of the bank round it, and the height.
TERRACES = [
    (LIGHTHOUSE, 5.5, 5, 10.2),
    (STONE_CIRCLE, 5.5, 5, 4.0),
    (PILLARS, 5.0, 5, 5.2),
    (CAVE_MOUTH, 3.4, 2.5, 3.5),
]
PATHS: list[list[Point]] = [
    [(0, 34), (0, 26), (3, 19), (12, 14), STONE_CIRCLE, (19, -3), (13, -7), (7, -7.5)],
    [(0, 30), (10, 29), (17, 32), (19, 22), (18, 13), STONE_CIRCLE],
    [(19, -3), (24, -12), (22, -23), (13, -30), *CAUSEWAY],
    [CAUSEWAY[0], *WISP_WAY, (-20, -9), (-13, -8)],
    [(-40, -2), (-33, 3), (-25, 7)],
    [(7, -7.5), (-1, -9), (-9, -11), (-13, -8), (-17, 1), (-25, 7), (-36, 10)],
    [(3, 19), (-6, 14), (-14, 15), (-25, 7)],
    [(-6, 14), (1, 6)],
    [(3, 19), (3, 12), (1, 6), CAVE_MOUTH],
    [(1, 6), (-6, 5), (-7, -3), (-1, -9)],
]

SAND, WET_SAND, SEABED = color("#f0dca4"), color("#d4bc85"), color("#5fb3a6")
GRASS, DARK_GRASS = color("#8fc454"), color("#559c48")
EARTH, ROCK = color("#cfac72"), color("#8f8c8a")
PAVING, NEEDLES = color("#ecd0a0"), color("#3f7a55")


def ease(start: float, end: float, value: float) -> float:
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def swell(x: float, z: float) -> float:
    """Smooth and irregular, between -1 and 1."""
    return (
        math.sin(0.21 * x + 1.7 * math.sin(0.13 * z))
        + math.sin(0.27 * z + 2 + 1.3 * math.sin(0.17 * x))
    ) / 2


def beyond_keep(x: float, z: float) -> float:
    """How far it is to the level ground that the keep stands on."""
    return math.hypot(max(abs(x - KEEP[0]) - 15.5, 0), max(abs(z - KEEP[1]) - 13.5, 0))


def height(x: float, z: float) -> float:
    bearing = math.atan2(x, z)
    inland = (
        39 + 3.2 * math.sin(3 * bearing + 0.4) + 2 * math.sin(5 * bearing + 3) - math.hypot(x, z)
    )
    level = 0.2 * inland if inland < 0 else 0.9 * (1 - math.exp(-inland / 5))
    level += ease(6, 18, inland) * (1.1 + 0.6 * swell(x, z))
    for centre, spread, rise in HILLS:
        level += (
            ease(3, 14, inland) * rise * math.exp(-((math.dist((x, z), centre) / spread) ** 2) / 2)
        )
    for centre, radius, bank, top in TERRACES:
        level += (top - level) * ease(radius + bank, radius, math.dist((x, z), centre))
    from_keep = max(beyond_keep(x, z) - 1, 0)
    level = max(level, KEEP_FLOOR - from_keep * (0.36 + 0.08 * swell(2 * x, 2 * z)))
    level = max(level, 0.7 - 0.45 * max(distance_to_segment(x, z, *CAUSEWAY) - 2, 0))
    from_islet = math.dist((x, z), ISLET)
    return max(
        level, 1.5 - 1.5 * (from_islet / 5.5) ** 1.6 if from_islet < 5.5 else 1.4 - from_islet / 3.9
    )


def distance_to_segment(x: float, z: float, start: Point, end: Point) -> float:
    dx, dz = end[0] - start[0], end[1] - start[1]
    along = min(max(((x - start[0]) * dx + (z - start[1]) * dz) / (dx * dx + dz * dz), 0), 1)
    return math.dist((x, z), (start[0] + along * dx, start[1] + along * dz))


def distance_to_path(x: float, z: float) -> float:
    return min(distance_to_segment(x, z, *ends) for path in PATHS for ends in pairwise(path))


def steepness(x: float, z: float) -> float:
    return math.hypot(
        height(x + 0.5, z) - height(x - 0.5, z), height(x, z + 0.5) - height(x, z - 0.5)
    )


def ground_color(x: float, y: float, z: float) -> Rgba:
    if y < 0.15:
        return blend(WET_SAND, SEABED, ease(-0.3, -2.5, y))
    if beyond_keep(x, z) == 0:
        return blend(PAVING, DARK_GRASS, 0.45 * ease(0.45, 0.8, swell(4 * x, 4 * z)))
    wooded = ease(5, 0, x) * max(ease(-16, -20, z), ease(-21, -25, x) * ease(-3, -8, z))
    if y < 0.82 - 0.4 * wooded + 0.1 * swell(3 * x, 3 * z):
        return SAND
    if distance_to_path(x, z) < 1.05:
        return EARTH
    if steepness(x, z) > 0.8:
        return ROCK
    grass = blend(GRASS, DARK_GRASS, ease(-0.7, 0.9, swell(1.6 * z + 9, 1.6 * x)))
    return blend(grass, NEEDLES, 0.8 * wooded)


def lattice(
    dice: random.Random, corner: Point, columns: int, rows: int, side: float
) -> Iterator[list[Point]]:
    """Nearly equilateral triangles, counter-clockwise from above."""

    def point(column: int, row: int) -> Point:
        x = corner[0] + (column + row % 2 / 2 + dice.uniform(-0.2, 0.2)) * side
        return x, corner[1] + (row + dice.uniform(-0.2, 0.2)) * side * math.sqrt(0.75)

    points = [[point(column, row) for column in range(columns)] for row in range(rows)]
    for number, (north, south) in enumerate(pairwise(points)):
        for left in range(columns - 1):
            a, b, c, d = north[left], north[left + 1], south[left], south[left + 1]
            yield from [[a, d, b], [a, c, d]] if number % 2 else [[a, c, b], [b, c, d]]


def tiles() -> dict[Point, Mesh]:
    """The land, down to where the sea hides it. Each tile is about its centre, which is its key.

    A tile has whole triangles of one lattice, so neighbours share their borders' very points.
    """
    dice = random.Random(1)
    land: dict[Point, Mesh] = {}
    for flat in lattice(dice, (-78, -95), 96, 124, 1.5):
        triangle = [(x, height(x, z), z) for x, z in flat]
        x, y, z = (sum(axis) / 3 for axis in zip(*triangle, strict=True))
        if y > -3:
            centre = (x // TILE_SIZE + 0.5) * TILE_SIZE, (z // TILE_SIZE + 0.5) * TILE_SIZE
            paint = shade(ground_color(x, y, z), dice.uniform(0.94, 1.04))
            land.setdefault(centre, Mesh()).face(triangle, paint)
    return {(x, z): mesh.at(-x, 0, -z) for (x, z), mesh in sorted(land.items())}


def tile_name(centre: Point) -> str:
    return f"land/{centre[0] // TILE_SIZE:.0f}_{centre[1] // TILE_SIZE:.0f}"


def sea() -> Mesh:
    """Rings round the island, flat and white: assets/looks/water.shader does the rest."""
    radii = [*(28 + 1.0 * ring for ring in range(42)), 74, 82, 100, 150, 300, 900]
    sides = 200

    def corner(radius: float, side: int) -> Corner:
        angle = side % sides * math.tau / sides
        return Corner((radius * math.sin(angle), 0, radius * math.cos(angle)), color("#ffffff"))

    mesh = Mesh()
    for inner, outer in pairwise([[corner(r, side) for side in range(sides + 1)] for r in radii]):
        for side in range(sides):
            a, b, c, d = inner[side], inner[side + 1], outer[side], outer[side + 1]
            if min(height(each.position[0], each.position[2]) for each in (a, b, c, d)) < 0.2:
                mesh.corners += [a, c, b, b, c, d]
    return mesh


RIPPLES = [
    (1, 2, 0.3),
    (3, -1, 1.1),
    (-2, 5, 2.9),
    (6, 3, 4.2),
    (-7, 4, 0.8),
    (5, -9, 5.1),
    (11, 6, 2),
]


def ripple_normal(u: float, v: float) -> Vec:
    """The slopes of a sum of waves that each fit the tile a whole number of times."""
    slope_u = slope_v = 0.0
    for across, along, phase in RIPPLES:
        bend = 0.8 * math.sin(math.tau * (2 * u + v) + 3 * phase)
        slope = 0.045 * math.cos(math.tau * (across * u + along * v) + phase + bend)
        slope_u += slope * across / math.hypot(across, along)
        slope_v += slope * along / math.hypot(across, along)
    length = 2 * math.hypot(slope_u, slope_v, 1)
    return 0.5 + slope_u / length, 0.5 + slope_v / length, 0.5 + 1 / length
