"""What the scripts read of the level: the places' names, and the way to each shard."""

from collections.abc import Sequence

import cave
import courses
import isle
import ruin
from landscape import CAVE_MOUTH, JETTY, KEEP, LIGHTHOUSE, PILLARS, STONE_CIRCLE, WISP_WAY, WRECK
from level import Step, on_ground, vec3
from mesh import Vec


def tops(*steps: Step) -> list[Vec]:
    return [step.top for step in steps]


def places() -> list[dict[str, object]]:
    """A place is entered at any of its spheres. Its name is a key of strings.csv."""
    spheres: list[tuple[str, Vec, float]] = [
        ("beach", on_ground((-2, 34)), 9),
        ("wreck", on_ground((19, 35)), 7),
        ("stones", on_ground(STONE_CIRCLE), 8),
        ("keep", on_ground((KEEP[0], KEEP[1] + 11)), 4.5),
        ("causeway", on_ground((KEEP[0], KEEP[1] + 22)), 5.5),
        ("wood", on_ground(WISP_WAY[0]), 5),
        ("wood", on_ground(WISP_WAY[3]), 6),
        ("sky", on_ground(PILLARS), 6),
        ("stacks", courses.SHALLOWS[0].top, 7),
        ("lighthouse", on_ground(LIGHTHOUSE), 8),
        ("cave", cave.on_floor((0, 10)), 9),
        ("cave", cave.on_floor((-18, -12)), 6),
        ("lake", cave.on_floor((5, -24)), 6),
        ("lake", cave.on_floor((-19, -25)), 4),
    ]
    return [
        {"name": name, "inside": name in ("cave", "lake"), "centre": vec3(at), "radius": radius}
        for name, at, radius in spheres
    ]


def shards() -> list[dict[str, object]]:
    """In the order in which the mote leads to them. Each has a trail that it leads along."""

    def row(name: str, place: str, trail: Sequence[Vec]) -> dict[str, object]:
        inside = place in ("cave", "lake")
        return {"name": name, "place": place, "inside": inside, "trail": [*map(vec3, trail)]}

    def cells(*way: ruin.Cell) -> list[Vec]:
        return [on_ground((KEEP[0], -38)), *map(ruin.place, [(3, 6.5), (3, 5), (3, 3), *way])]

    deck = [(WRECK[0] - 5, courses.DECK, WRECK[1]), (WRECK[0] + 4.5, courses.CABIN_ROOF, WRECK[1])]
    wreck = [on_ground((17, 33)), *tops(*courses.RAFTS), *deck, *tops(*courses.RIGGING)]
    shallows = [on_ground((-36, 10)), *tops(*courses.SHALLOWS), isle.SHARDS["islet_shard"]]
    passage = [cave.on_floor(at) for at in [(0, 5), (5, -4), (4, -14), (5, -22)]]
    grotto = [cave.on_floor(at) for at in [(-6, -3), (-14, -8), (-19, -9)]]
    return [
        row("beach_shard", "beach", [isle.SHARDS["beach_shard"]]),
        row("jetty_shard", "beach", [on_ground(JETTY), isle.SHARDS["jetty_shard"]]),
        row("wreck_shard", "wreck", [*wreck, isle.SHARDS["wreck_shard"]]),
        row("song_shard", "stones", [on_ground(STONE_CIRCLE)]),
        row("cellar_shard", "keep", cells((6, 3), (6, 4), (5, 4), (5, 5), ruin.CELLAR_SHARD)),
        row("vault_shard", "keep", cells(*ruin.VAULT_RUN[4::-1])),
        row("wisp_shard", "wood", [on_ground(WISP_WAY[0])]),
        row("sky_shard", "sky", tops(*courses.SKY)),
        row("islet_shard", "stacks", shallows),
        row("stack_shard", "stacks", shallows + tops(*courses.STACKS[:-2])),
        row("lake_shard", "lake", [*passage, *tops(*courses.LAKE), cave.on_floor(cave.ISLAND)]),
        row("grotto_shard", "cave", grotto + tops(*courses.GROTTO)),
    ]


def landmarks() -> list[dict[str, object]]:
    """Where the mote leads when no shard is left in the scene."""
    return [
        {"name": "mouth", "trail": [vec3(on_ground((1, 8))), vec3(on_ground(CAVE_MOUTH))]},
        {"name": "way_out", "trail": [vec3(cave.on_floor(at)) for at in [(0, 4), cave.WAY_OUT]]},
        {"name": "lamp", "trail": [*map(vec3, tops(*courses.STAIR))]},
    ]
