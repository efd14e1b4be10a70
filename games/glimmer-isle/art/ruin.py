"""The Old Keep: its plan, its gates and its guards, and the masonry that it is built of."""

import math
import random
from itertools import pairwise

from formats import Material
from landscape import KEEP, KEEP_FLOOR
from level import Level, vec3
from mesh import Mesh, Vec, box, color, lathe
from props import MATTE, MOSS, SLATE, Parts

Cell = tuple[float, float]  # A column and a row, from the north-west.

CELL_SIZE = 4
# North is up. `=` and `:` are gates.
PLAN = """
+--+--+--+--+--+--+--+
|     |        |     |
+  +  +        +  +  +
|  |  |        :  |  |
+  +  +--+--+--+  +  +
|  |              |  |
+  +--+--+  +--+--+  +
|                    |
+  +--+--+==+--+--+  +
|     |        |     |
+--+  +        +  +--+
|     |        |     |
+--+--+--+  +--+--+--+
""".strip().splitlines()

CELLAR_SHARD: Cell = (6, 5)
VAULT_SHARD: Cell = (2, 0.5)
# From the plate that opens the vault to its gate. It lights up in the floor.
VAULT_RUN: list[Cell] = [(0, 5), (1, 5), (1, 4), (0, 4), (0, 3), (3, 3), (3, 2), (5, 2), (5, 1)]
VAULT_SECONDS = 12
PATROLS: list[list[Cell]] = [
    [(0, 3), (2, 3)],
    [(1, 2), (5, 2)],
    [(6, 1), (6, 4), (5, 4), (6, 4)],
    [(2.5, 0), (3.5, 0), (3.5, 1), (2.5, 1)],
]
# The block slides in a groove, from one end of which it can always be pushed to the other.
BLOCK: Cell = (3.5, 4.5)
BLOCK_PLATE: Cell = (2, 4.5)

SANDSTONE = color("#cdbb9b")


def place(cell: Cell, above: float = 0) -> Vec:
    x, z = KEEP[0] + (cell[0] - 3) * CELL_SIZE, KEEP[1] + (cell[1] - 2.5) * CELL_SIZE
    return x, KEEP_FLOOR + above, z


def put_walls(level: Level) -> None:
    for line, text in enumerate(PLAN):
        for column in range(8):
            row, left = line / 2 - 0.5, column - 0.5
            upright, flat = text[3 * column], text[3 * column + 1 : 3 * column + 2]
            turn = math.pi * level.dice.randrange(2)
            if upright == "+":
                outermost = column in (0, 7) and line in (0, len(PLAN) - 1)
                by_the_door = column in (3, 4) and line == len(PLAN) - 1
                level.put("turret" if outermost or by_the_door else "post", place((left, row)))
            elif upright == "|":
                level.put("wall", place((left, row)), turn + math.pi / 2)
            elif upright == ":":
                props: dict[str, object] = {"name": "vault"}
                level.put("gate", place((left, row)), math.pi / 2, uid="vault_gate", props=props)
            if flat == "-":
                level.put("wall", place((column, row)), turn)
            elif flat == "=":
                level.put("gate", place((column, row)), uid="court_gate", props={"name": "court"})


def build() -> Level:
    level = Level()
    put_walls(level)
    level.put("block", place(BLOCK), uid="court_block")
    level.put("groove", place(BLOCK_PLATE))
    level.put("plate", place(BLOCK_PLATE), uid="court_plate", props={"gate": "court"})
    run: dict[str, object] = {"gate": "vault", "seconds": VAULT_SECONDS}
    level.put("plate", place(VAULT_RUN[0]), uid="vault_plate", props=run)
    level.put("plate", place((4, 1)), uid="inner_plate", props={"gate": "vault", "seconds": 2})
    level.put("inlay", (KEEP[0], KEEP_FLOOR, KEEP[1]))
    for patrol in PATROLS:
        points = [vec3(place(cell)) for cell in patrol]
        level.put("guard", place(patrol[0], 0.05), props={"patrol": points})
    level.put_shard("cellar_shard", place(CELLAR_SHARD))
    level.put_shard("vault_shard", place(VAULT_SHARD))
    return level


def wall(dice: random.Random) -> Parts:
    """Four metres along X, and three high: too high to jump on to."""
    stones = Mesh()
    for course in range(4):
        joints = [-2, -1, 0.1, 1.1, 2] if course % 2 else [-2, -0.6, 0.7, 2]
        for left, right in pairwise(joints):
            stone = box(right - left, 0.75, dice.uniform(0.56, 0.7), SANDSTONE)
            stones += stone.at((left + right) / 2, 0.375 + 0.75 * course, 0).tinted(dice, 0.2)
    for x, width in [(-1.1, 1.1), (0.9, 0.7)]:
        stones += box(width, 0.3, 0.76, MOSS).roughened(dice, 0.05).at(x, 2.93, 0)
    stones += box(0.35, 0.9, 0.74, MOSS).roughened(dice, 0.04).at(-1.3, 2.4, 0)
    return [(stones, MATTE)]


def post(dice: random.Random) -> Parts:
    stones = box(1.1, 0.25, 1.1, SANDSTONE).at(0, 3.3, 0)
    for course in range(4):
        stones += box(0.9, 0.8, 0.9, SANDSTONE).at(0, 0.4 + 0.8 * course, 0).tinted(dice, 0.15)
    return [(stones, MATTE)]


def turret(dice: random.Random) -> Parts:
    tower = lathe([(1.05, -0.5), (0.95, 2), (0.9, 4.4), (1.2, 4.8), (1.2, 5.3)], 8, SANDSTONE)
    for merlon in (0, 1, 2, 4):
        tower += box(0.6, 0.5, 0.3, SANDSTONE).at(0, 5.55, 0.95).turned(merlon * math.tau / 5)
    banner = box(0.7, 1.6, 0.06, color("#3f5fb5")).at(0, 3.4, 0.95)
    return [(tower.dappled(dice, 0.12) + banner, MATTE)]


def amber(mesh: Mesh) -> Parts:
    """Plates, gates and the line between them share this, and glow while they are at work."""
    return [(mesh, Material(roughness=0.5, emissive=(1, 0.45, 0.06)))]


def bars() -> Parts:
    iron = box(3.2, 0.14, 0.12, SLATE).at(0, 0.7, 0) + box(3.2, 0.14, 0.12, SLATE).at(0, 2.3, 0)
    for bar in range(-3, 4):
        iron += lathe([(0.06, 0), (0.06, 2.7), (0, 3)], 5, SLATE).at(0.44 * bar, 0, 0)
    boss = lathe([(0.4, -0.1), (0.4, 0.1)], 8, color("#e8a23c")).turned(0, math.pi / 2)
    return [(iron, Material(roughness=0.5)), *amber(boss.at(0, 1.5, 0))]


def plate() -> Parts:
    rim = lathe([(1.05, -0.1), (1, 0.02)], 8, SLATE)
    return [(rim, MATTE), *amber(lathe([(0.85, 0), (0.8, 0.05)], 8, color("#e8a23c")))]


def block(dice: random.Random) -> Parts:
    """It is 1.2 m wide, about the origin, and too low to reach the top of a wall from."""
    stone = box(1.2, 0.9, 1.2, color("#b9bfca")).dappled(dice, 0.06)
    return [(stone, MATTE), *amber(box(1.23, 0.2, 1.23, color("#e8a23c")).at(0, 0.15, 0))]


def inlay() -> Parts:
    """Arrowheads along the run to the vault, about the middle of the keep."""
    arrows = Mesh()
    for start, end in pairwise(map(place, VAULT_RUN)):
        dx, dz = end[0] - start[0], end[2] - start[2]
        count = round(math.hypot(dx, dz) / 2)
        for number in range(count):
            arrow = Mesh()
            arrow.face([(-0.25, 0, -0.2), (0, 0, 0.35), (0.25, 0, -0.2)], color("#b98a4a"))
            share = (number + 0.7) / count
            x, z = start[0] + dx * share - KEEP[0], start[2] + dz * share - KEEP[1]
            arrows += arrow.turned(math.atan2(dx, dz)).at(x, 0.03, z)
    return amber(arrows)
