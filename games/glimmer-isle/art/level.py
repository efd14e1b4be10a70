"""Where the scenery stands: scenes of prefabs, which `main.scene` and `cave.scene` include."""

import json
import math
import random
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import cave
from landscape import (
    CAVE_MOUTH,
    ISLET,
    JETTY,
    LIGHTHOUSE,
    PILLARS,
    STONE_CIRCLE,
    Point,
    distance_to_path,
    height,
    steepness,
    tile_name,
)
from mesh import Vec

# X, the height of the top, and Z.
CLIMB = [(-14.0, 6.1, -12.0), (-16.5, 7.0, -14.5), (-20.0, 7.9, -14.0)]
STEPPING_STONES = [(-41.5, 0.5, 11.0), (-45.2, 0.8, 12.2), (-48.9, 0.6, 12.4)]
# The ferry's two stops. assets/animation/ferry.clip has the way from the first to the second.
FERRY = [(-20.0, 7.9, -11.4), (-19.0, 10.4, -4.5)]
SKY_ROCK = (-18.5, 10.4, -0.8)
JETTY_DECK = 0.75
BARRICADE = (JETTY[0], JETTY[1] + 4)  # Of crates, across the jetty.
CRATES: list[Point] = [
    (9, 33.5),
    (-10.2, 35.2),
    (-9.8, 34),
    (3.4, 2.9),
    (10.6, -10.2),
    (10.9, -11.4),
]
CRABS: list[Point] = [(5.5, 35.5), (-3, 37.5), (-13, 34), (-34, 14)]
SLIMES: list[Point] = [(8, 19), (-13, 18), (24, 7), (-17, -6)]
# What each shard floats over: X, Z, and the height if that is not the ground's.
SHARDS: list[tuple[float, float, float | None]] = [
    (0, 27, None),
    (12, 14, None),
    (*STONE_CIRCLE, None),
    (7, -8.5, None),
    (SKY_ROCK[0], SKY_ROCK[2], SKY_ROCK[1]),
    (-25, 7, None),
    (*ISLET, None),
    (-6, 14, None),
    (JETTY[0], JETTY[1] + 11, JETTY_DECK),
]


class Level:
    def __init__(self) -> None:
        self.dice = random.Random(7)
        self.nodes: list[dict[str, object]] = []
        self.counts: Counter[str] = Counter()
        self.taken: list[tuple[Point, float]] = [
            (LIGHTHOUSE, 5.5),
            (STONE_CIRCLE, 6),
            (PILLARS, 6),
            (JETTY, 3),
            (CAVE_MOUTH, 5),
            (ISLET, 1.5),
            ((0, 37), 5),
            ((5, -3), 6),  # The lighthouse is seen from the beach.
            ((-5, 25), 3),
        ]

    def put(self, kind: str, x: float, y: float, z: float, yaw: float = 0, size: float = 1) -> None:
        """`kind` is a prefab, or else a model that nothing collides with."""
        self.counts[kind] += 1
        transform = {
            "position": [round(x, 2), round(y, 2), round(z, 2)],
            "rotation": [0, round(math.sin(yaw / 2), 4), 0, round(math.cos(yaw / 2), 4)],
            "scale": [round(size, 2)] * 3,
        }
        node: dict[str, object] = {"uid": f"{kind}_{self.counts[kind]}"}
        components: dict[str, object] = {"Transform": transform}
        if kind.startswith(("bush", "flowers")):
            components["Model"] = {"asset": f"assets/models/{kind}.glb", "shadows": kind == "bush"}
            components["Materials"] = [{"asset": "assets/looks/plant.material"}]
        else:
            node["prefab"] = f"assets/prefabs/{kind}.scene"
        self.nodes.append({**node, "components": components})

    def put_solid(self, model: str, x: float, z: float) -> None:
        """A model whose very triangles are collided with."""
        components = {
            "Transform": {"position": [x, 0, z]},
            "Model": {"asset": f"assets/models/{model}.glb"},
            "Collider": {"shape": "mesh"},
        }
        self.nodes.append({"uid": model.replace("/", "_"), "components": components})

    def scatter(
        self,
        kind: str,
        count: int,
        room: float,
        sizes: tuple[float, float],
        suits: Callable[[float, float, float], bool],
    ) -> None:
        while count > 0:
            x, z = self.dice.uniform(-62, 48), self.dice.uniform(-48, 48)
            y = height(x, z)
            if not suits(x, y, z) or distance_to_path(x, z) < 1.2 + room:
                continue
            if all(math.dist((x, z), place) > room + other for place, other in self.taken):
                self.taken.append(((x, z), room))
                self.put(kind, x, y, z, self.dice.uniform(0, math.tau), self.dice.uniform(*sizes))
                count -= 1

    def write(self, path: Path) -> None:
        nodes = ",\n".join(f"    {json.dumps(node)}" for node in self.nodes)
        head = '  "format": "helio.scene",\n  "version": 1,\n'
        path.write_text(f'{{\n{head}  "nodes": [\n{nodes}\n  ]\n}}\n', encoding="utf-8")


def isle_shards() -> list[Vec]:
    return [(x, (height(x, z) if floor is None else floor) + 1.1, z) for x, z, floor in SHARDS]


def cave_shards() -> list[Vec]:
    return [(x, cave.floor(x, z) + 1.1, z) for x, z in cave.SHARDS]


def write_shards(path: Path) -> None:
    """Each shard's name, and where to head for it from the isle and from the cave."""
    mouth = (CAVE_MOUTH[0], height(*CAVE_MOUTH) + 1.1, CAVE_MOUTH[1] - 1)
    way_out = (cave.WAY_OUT[0], cave.floor(*cave.WAY_OUT) + 1.1, cave.WAY_OUT[1])
    goals = [(at, way_out) for at in isle_shards()] + [(mouth, at) for at in cave_shards()]
    rows = []
    for number, places in enumerate(goals, 1):
        isle, inside = ({"vec3": [round(part, 2) for part in at]} for at in places)
        rows.append(json.dumps({"name": f"shard_{number}", "isle": isle, "cave": inside}))
    path.write_text("[\n  " + ",\n  ".join(rows) + "\n]\n", encoding="utf-8")


def build_cave() -> Level:
    level = Level()
    level.put_solid("cave", 0, 0)
    level.counts["shard"] = len(SHARDS)  # A shard's name is unique in the whole game.
    for place in cave_shards():
        level.put("shard", *place)
    for kind, x, z, size in cave.CRYSTALS:
        level.put(f"crystals_{kind}", x, cave.floor(x, z), z, x + z, size)
    for x, z in cave.SLIMES:
        level.put("slime", x, cave.floor(x, z) + 0.1, z, x)
    return level


def put_what_moves(level: Level) -> None:
    level.put("ferry", *FERRY[0])
    x, z = BARRICADE
    for aside, above, yaw in [(-0.52, 0, 0.08), (0.52, 0, -0.12), (0.05, 0.9, 0.25)]:
        level.put("crate", x + aside, JETTY_DECK + above, z, yaw)
    for kind, places in [("crate", CRATES), ("crab", CRABS), ("slime", SLIMES)]:
        for x, z in places:
            level.put(kind, x, height(x, z) + 0.1, z, x)


def build_isle(tiles: Iterable[Point]) -> Level:
    level = Level()
    for centre in tiles:
        level.put_solid(tile_name(centre), *centre)
    level.put("cave_mouth", CAVE_MOUTH[0], height(*CAVE_MOUTH), CAVE_MOUTH[1])
    level.put("lighthouse", LIGHTHOUSE[0], height(*LIGHTHOUSE), LIGHTHOUSE[1], math.pi)
    level.put("jetty", JETTY[0], JETTY_DECK, JETTY[1])
    for number, top in enumerate(CLIMB + STEPPING_STONES):
        level.put("pillar", *top, yaw=number)
        level.taken.append(((top[0], top[2]), 3))
    for number in range(8):
        angle = number * math.tau / 8 + 0.1
        x, z = STONE_CIRCLE[0] + 4.4 * math.sin(angle), STONE_CIRCLE[1] + 4.4 * math.cos(angle)
        if distance_to_path(x, z) > 1.2:
            level.put("standing_stone", x, height(x, z), z, angle)
    for place in isle_shards():
        level.put("shard", *place)
    level.put("sky_rock", *SKY_ROCK)
    put_what_moves(level)
    level.put("palm", ISLET[0] - 1.5, height(ISLET[0] - 1.5, ISLET[1] - 2), ISLET[1] - 2, 2)

    def meadow(x: float, y: float, z: float) -> bool:
        return y > 1.1 and steepness(x, z) < 0.6

    level.scatter("palm", 24, 1.8, (0.85, 1.25), lambda x, y, z: 0.45 < y < 0.9)
    level.scatter("pine", 44, 1.25, (0.8, 1.45), lambda x, y, z: y > 1.6 and (z < -2 or x < -18))
    level.scatter("oak", 16, 1.7, (0.85, 1.25), lambda x, y, z: meadow(x, y, z) and abs(x) > 7)
    level.scatter(
        "maple", 9, 1.7, (0.8, 1.1), lambda x, y, z: meadow(x, y, z) and z > -5 and abs(x) > 5
    )
    level.scatter("rock", 20, 1.6, (0.9, 2.1), lambda x, y, z: -0.9 < y < 0.3)
    level.scatter("rock", 26, 0.8, (0.35, 1), lambda x, y, z: y > 0.4)
    level.scatter("bush", 40, 0.5, (0.7, 1.4), meadow)
    for kind in ("flowers_white", "flowers_pink", "flowers_gold"):
        level.scatter(kind, 45, 0.15, (0.9, 1.4), meadow)
    return level
