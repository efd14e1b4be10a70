"""Where the isle's scenery stands: a scene of prefabs, which `main.scene` includes."""

import math
from collections.abc import Iterable

import courses
from landscape import (
    CAVE_MOUTH,
    ISLET,
    JETTY,
    KEEP,
    LIGHTHOUSE,
    PILLARS,
    STONE_CIRCLE,
    WISP_WAY,
    WRECK,
    Point,
    beyond_keep,
    steepness,
    tile_name,
)
from level import Level, on_ground, vec3
from mesh import Vec

JETTY_DECK = 0.75
KEEPER: Point = (2.2, 26.5)
CRATES: list[Point] = [(9, 33.5), (-10.2, 35.2), (-9.8, 34), (3.6, 3.2)]
CRABS: list[Point] = [(7.5, 35.5), (-13, 34), (-34, 16)]
SLIMES: list[Point] = [(9, 20), (-13, 19)]
SINGERS = ["#ff5d5d", "#ffd24a", "#5dff8a", "#55b8ff", "#d98aff"]
# What each shard floats over, but for those that are won.
SHARDS: dict[str, Vec] = {
    "beach_shard": on_ground((0, 27)),
    "jetty_shard": (JETTY[0], JETTY_DECK, JETTY[1] + 11),
    "wreck_shard": (WRECK[0], courses.NEST, WRECK[1]),
    "sky_shard": courses.SKY[-1].top,
    "islet_shard": on_ground(ISLET),
    "stack_shard": courses.STACKS[-3].top,
}
CLEARINGS: list[tuple[Point, float]] = [
    (LIGHTHOUSE, 7),
    (STONE_CIRCLE, 6.5),
    (PILLARS, 6),
    ((-20, -6), 5),  # The ferry passes.
    (JETTY, 3),
    ((JETTY[0], JETTY[1] + 9), 5),
    (CAVE_MOUTH, 5),
    (ISLET, 6),
    (KEEPER, 2),
    ((0, 37), 6),
    ((17, 34), 4),
    ((31, 6), 5),  # The singing stones stand against the sky.
    ((-41, -2), 3),
    ((5, -3), 6),  # The lighthouse is seen from the beach.
    ((-5, 25), 3),
]


def put_beach(level: Level) -> None:
    level.put("keeper", on_ground(KEEPER), 2.8)
    level.put("boat", (2.6, 0.2, 40), 1.9)
    level.put("jetty", (JETTY[0], JETTY_DECK, JETTY[1]))
    for aside, above, yaw in [(-0.52, 0, 0.08), (0.52, 0, -0.12), (0.05, 0.9, 0.25)]:
        level.put("crate", (JETTY[0] + aside, JETTY_DECK + above, JETTY[1] + 4), yaw)
    level.put_course("raft", courses.RAFTS)
    level.put_solid("wreck", (WRECK[0], 0, WRECK[1]))
    level.nodes[-1]["stream"] = False  # It is seen from afar, and its stand-in has holes.
    level.put_course("rigging", courses.RIGGING)


def put_singers(level: Level) -> None:
    """They stand in an arc, so that all are in view from the dais."""
    level.put("song", on_ground(STONE_CIRCLE))
    for note, paint in enumerate(SINGERS, 1):
        angle = math.pi / 2 + 0.58 * (3 - note)
        at = STONE_CIRCLE[0] + 4.6 * math.sin(angle), STONE_CIRCLE[1] + 4.6 * math.cos(angle)
        level.put("singer", on_ground(at), angle, props={"note": note, "color": paint})


def put_wood(level: Level) -> None:
    way = [on_ground(point, 1.1) for point in WISP_WAY]
    level.put("wisp", way[0], props={"way": [vec3(at) for at in way]})
    for leg in (1, 3, 5):
        (x0, z0), (x1, z1) = WISP_WAY[leg : leg + 2]
        level.put("log", on_ground(((x0 + x1) / 2, (z0 + z1) / 2)), math.atan2(x1 - x0, z1 - z0))


def put_net(level: Level, at: Vec, size: Vec, shard: str) -> None:
    node = level.put("net", at, props={"shard": shard})
    node["overrides"]["net"]["Collider.size"] = size


def put_heights(level: Level) -> None:
    level.put_course("sky", courses.SKY)
    put_net(level, (-31, 7.5, 1), (19, 1, 24), "sky_shard")
    put_net(level, (-26, 15, 10), (26, 1, 20), "sky_shard")
    level.put_course("shallows", courses.SHALLOWS)
    level.put_course("stacks", courses.STACKS)
    level.put("palm", on_ground((ISLET[0] - 1.5, ISLET[1] - 2.5)), 2)

    level.put("lighthouse", on_ground(LIGHTHOUSE), math.pi, courses.LIGHTHOUSE_SIZE)
    level.nodes.append({"uid": "stair", "active": False, "stream": False})
    first = len(level.nodes)
    level.put_course("stair", courses.STAIR)
    put_net(level, on_ground(LIGHTHOUSE, 3.5), (20, 1, 20), "")
    for node in level.nodes[first:]:
        node["parent"] = "stair"


def put_plants(level: Level) -> None:
    def meadow(x: float, y: float, z: float) -> bool:
        return y > 1.1 and steepness(x, z) < 0.6 and beyond_keep(x, z) > 0

    def wood(x: float, y: float, z: float) -> bool:
        return y > 0.4 and -36 < z < -8 and x < 2 and (z < -18 or x < -23)

    def grove(x: float, y: float, z: float) -> bool:
        return meadow(x, y, z) and z > -8 and abs(x) > 6

    level.scatter("tall_pine", 40, 0.8, (1, 1.25), wood)
    level.scatter("toadstools", 26, 0.2, (0.8, 1.8), wood)
    level.scatter("palm", 20, 1.8, (0.85, 1.25), lambda x, y, z: 0.45 < y < 0.9 and z > -12)
    level.scatter("pine", 14, 2, (0.8, 1.4), lambda x, y, z: y > 1.6 and z < -2 and x > 6)
    level.scatter("oak", 13, 1.7, (0.85, 1.25), grove)
    level.scatter("maple", 8, 1.7, (0.8, 1.1), grove)
    level.scatter("rock", 24, 1.6, (0.9, 2.1), lambda x, y, z: -0.9 < y < 0.3)
    level.scatter("rock", 26, 0.8, (0.35, 1), lambda x, y, z: y > 0.4 and beyond_keep(x, z) > 0)
    level.scatter("bush", 40, 0.5, (0.7, 1.4), meadow)
    for kind in ("flowers_white", "flowers_pink", "flowers_gold"):
        level.scatter(kind, 40, 0.15, (0.9, 1.4), meadow)


def build(tiles: Iterable[Point]) -> Level:
    level = Level()
    level.taken += [*CLEARINGS, (KEEP, 15)]
    for x, z in tiles:
        level.put_solid(tile_name((x, z)), (x, 0, z), "ground")
    level.put("cave_mouth", on_ground(CAVE_MOUTH))
    put_beach(level)
    put_singers(level)
    put_wood(level)
    put_heights(level)
    for name, over in SHARDS.items():
        level.put_shard(name, over)
    for kind, points in [("crate", CRATES), ("crab", CRABS), ("slime", SLIMES)]:
        for point in points:
            level.put(kind, on_ground(point, 0.1), point[0])
    put_plants(level)
    return level
