"""The models that stand on the island. Each has its foot at the origin, and faces -Z."""

import math
import random

from formats import Material
from mesh import Corner, Mesh, Rgba, Vec, ball, box, color, lathe, rod, shade

Parts = list[tuple[Mesh, Material]]

MATTE = Material()
LEAVES = Material(double_sided=True)
BARK, STONE = color("#7d5a3c"), color("#a3a1a0")
WHITE, RED, SLATE = color("#f6f1e7"), color("#d8483c"), color("#39424f")
BOARD, BATTEN = color("#d9a866"), color("#9c6b3d")
MOSS, GLIMMER = color("#7fb94f"), color("#7ff0ff")
CLAY = color("#d9814f")
RUNES = Material(emissive=(0.2, 0.8, 1), glow=2)


def pine(dice: random.Random, bare: float = 1.3) -> Parts:
    """`bare` is the height of its lowest branches."""
    tree = lathe([(0.26, -0.5), (0.17, bare + 0.3)], 6, BARK)
    for tier, code in enumerate(["#2c6e49", "#357f50", "#3f9158", "#4da361"]):
        radius, foot = 1.6 - 0.32 * tier, bare + 0.95 * tier
        cone = lathe([(radius * 0.3, foot + 0.15), (radius, foot), (0, foot + 1.8)], 7, color(code))
        tree += cone.turned(tier).roughened(dice, 0.09)
    return [(tree.dappled(dice, 0.08), MATTE)]


def leafy_tree(dice: random.Random, code: str) -> Parts:
    tree = lathe([(0.36, -0.5), (0.22, 0.6), (0.17, 2.6)], 6, BARK)
    tree += lathe([(0.11, 0), (0.06, 1.4)], 5, BARK).turned(1, 0.8).at(0, 1.5, 0)
    for radius, place in [(1.45, (0, 3.5, 0)), (1, (1, 2.8, 0.6)), (0.95, (-0.9, 2.9, -0.5))]:
        tree += ball(radius, color(code)).roughened(dice, 0.14).scaled(1, 0.85, 1).at(*place)
    return [(tree.dappled(dice, 0.12), MATTE)]


def palm(dice: random.Random) -> Parts:
    trunk = Mesh()
    for ring in range(8):
        foot = 0.62 * ring - 0.4
        trunk += lathe(
            [(0.17 - ring / 150, foot), (0.23 - ring / 100, foot + 0.66)], 6, color("#a98155")
        )
    crown = Mesh()
    spine = [(0.05, 0, 0), (0.34, 0.45, 0.7), (0.42, 0.5, 1.4), (0.28, 0.15, 2.1), (0, -0.5, 2.6)]
    for number in range(8):
        frond = Mesh()
        for step in range(len(spine) - 1):
            (w0, y0, z0), (w1, y1, z1) = spine[step : step + 2]
            for side in (-1, 1):
                edge: list[Vec] = [(side * w1, y1 - w1 / 2, z1), (side * w0, y0 - w0 / 2, z0)]
                frond.face([(0, y0, z0), (0, y1, z1), *edge], color("#4fae4b"))
        crown += frond.turned(number * math.tau / 8, dice.uniform(-0.3, 0.25))
    for number in range(3):
        crown += ball(0.17, BARK, 5).at(0.22, -0.15, 0).turned(number * 2.1)
    bent = trunk.warped(lambda x, y, z: (x + 0.045 * y * y, y, z))
    return [((bent + crown.at(0.95, 4.6, 0)).dappled(dice, 0.12), LEAVES)]


def rock(dice: random.Random) -> Parts:
    lump = ball(1, STONE, 6).roughened(dice, 0.2).scaled(1.1, 0.75, 0.9).at(0, 0.2, 0)
    return [(lump.dappled(dice, 0.1), MATTE)]


def bush(dice: random.Random) -> Parts:
    leaves = Mesh()
    for radius, x, z in [(0.55, 0, 0), (0.4, 0.55, 0.1), (0.35, -0.35, 0.35)]:
        leaves += ball(radius, color("#4a9a45"), 5).roughened(dice, 0.07).at(x, radius * 0.6, z)
    return [(leaves.dappled(dice, 0.12), MATTE)]


def flowers(dice: random.Random, code: str) -> Parts:
    patch = Mesh()
    for number in range(9):
        tall = dice.uniform(0.2, 0.4)
        stem = lathe([(0.035, -0.15), (0, tall)], 3, color("#63b04a"))
        if number % 3 == 0:
            stem += lathe([(0, tall - 0.07), (0.085, tall)], 5, color(code))
        patch += (
            stem.turned(0, dice.uniform(0, 0.3)).at(0, 0, dice.uniform(0.1, 0.5)).turned(number)
        )
    return [(patch, MATTE)]


def stack(dice: random.Random, radius: float, rock: Rgba = STONE, top: Rgba = MOSS) -> Parts:
    """Its flat top is at the origin, and it reaches down to the sea bed."""
    rings = [(1.45, -13), (1.25, -9), (1.2, -6), (1.05, -4), (1.1, -2.4), (0.92, -1), (1, -0.2)]
    shaft = lathe([(r * radius, y) for r, y in rings], 7, rock, twist=True)
    cap = lathe([(radius + 0.1, -0.3), (radius, 0)], 7, top)
    return [((shaft.roughened(dice, 0.07) + cap).dappled(dice, 0.09), MATTE)]


def pennant() -> Parts:
    """It marks a place that a fall leads back to."""
    flag = Mesh()
    flag.face([(0, 2.3, 0), (0, 1.7, 0), (0.9, 2, 0.15)], RED)
    return [(lathe([(0.05, 0), (0.035, 2.35)], 5, WHITE), MATTE), (flag, LEAVES)]


def crumbler(dice: random.Random) -> Parts:
    """Wedges of red rock with cracks between them. Their tops are at the origin."""
    wedges = Mesh()
    for number in range(6):
        wedge = lathe([(0.1, -dice.uniform(0.7, 1.2)), (0.62, -0.25), (0.6, 0)], 3, CLAY)
        wedges += wedge.at(0, 0, 0.68).turned(number * math.tau / 6).tinted(dice, 0.2)
    return [(wedges.dappled(dice, 0.08), MATTE)]


def log(dice: random.Random) -> Parts:
    """It lies along X."""
    trunk = lathe([(0.5, -2.2), (0.46, 0), (0.42, 2.2)], 7, BARK)
    trunk += lathe([(0.36, -2.22), (0.3, 2.22)], 7, BOARD)
    lying = trunk.rolled(math.pi / 2).at(0, 0.3, 0)
    lying += ball(0.4, MOSS, 5).scaled(2, 0.4, 0.9).at(0.5, 0.68, 0)
    return [(lying.dappled(dice, 0.12), MATTE)]


def toadstools(dice: random.Random) -> Parts:
    stems, caps = Mesh(), Mesh()
    for number in range(3):
        tall, x, z = dice.uniform(0.2, 0.55), 0.3 * math.sin(2 * number), 0.3 * math.cos(2 * number)
        stems += lathe([(0.06, -0.2), (0.04, tall)], 5, WHITE).at(x, 0, z)
        cap = lathe([(0.5 * tall, 0), (0.35 * tall, 0.1), (0, 0.16)], 7, color("#ff8f6b"))
        caps += cap.at(x, tall, z)
    return [(stems, MATTE), (caps, Material(emissive=(1, 0.25, 0.12), glow=0.8))]


def standing_stone(dice: random.Random) -> Parts:
    slab = lathe([(0.62, -0.4), (0.66, 1.2), (0.48, 2.4), (0.25, 2.7)], 5, color("#8d939e"))
    return [(slab.roughened(dice, 0.06).scaled(1, 1, 0.62).dappled(dice, 0.08), MATTE)]


def shard() -> Parts:
    crystal = lathe(
        [(0, -0.42), (0.2, -0.05), (0.17, 0.14), (0, 0.5)], 5, color("#8ff4ff"), twist=True
    )
    return [(crystal, Material(roughness=0.2, emissive=(0.1, 0.7, 1), glow=2.2))]


def lighthouse() -> Parts:
    tower = lathe([(2.3, -1), (2.1, 0.6)], 10, STONE)
    for band in range(5):
        foot = 0.6 + 1.5 * band
        profile = [(1.8 - 0.13 * band, foot), (1.67 - 0.13 * band, foot + 1.5)]
        tower += lathe(profile, 10, RED if band % 2 else WHITE)
    tower += lathe([(1.15, 7.8), (2.1, 8.2), (2.1, 8.4)], 10, SLATE)
    for post in range(6):
        tower += box(0.1, 1.6, 0.1, SLATE).at(0, 9.2, 1).turned(post * math.tau / 6)
    tower += lathe([(1.45, 10), (0.15, 11.2), (0, 11.9)], 10, RED)
    tower += box(0.9, 1.6, 0.3, BARK).at(0, 1.4, -1.62)
    tower += box(0.4, 0.6, 0.3, SLATE).at(0, 4.4, -1.3) + box(0.4, 0.6, 0.3, SLATE).at(
        0, 7.2, -1.05
    )
    return [(tower, MATTE)]


def beacon() -> Parts:
    lamp = ball(0.62, color("#fff3c4"), 8)
    return [(lamp, Material(roughness=0.3, emissive=(1, 0.8, 0.35), glow=8))]


def jetty(dice: random.Random) -> Parts:
    """Its deck is at the origin, and runs twelve metres along Z."""
    wood = Mesh()
    for plank in range(24):
        wood += (
            box(2.4, 0.1, 0.45, WHITE)
            .turned(dice.uniform(-0.02, 0.02))
            .at(0, -0.05, plank / 2 + 0.25)
        )
    for z in (0.4, 4.2, 8, 11.7):
        for x in (-1.2, 1.2):
            wood += lathe([(0.14, -3.5), (0.13, 0.45)], 6, color("#b9a795")).at(x, 0, z)
    corners = [
        Corner(
            each.position, each.color, (each.position[0] / 3, each.position[2] + each.position[1])
        )
        for each in wood.dappled(dice, 0.04).corners
    ]
    return [(Mesh(corners), Material(color_image="../textures/wood.png"))]


def wood_grain(u: float, v: float) -> Vec:
    grain = math.sin(
        math.tau * (9 * v + 0.25 * math.sin(math.tau * u) + 0.4 * math.sin(math.tau * 2 * v))
    )
    light = 0.93 + 0.07 * grain
    return 0.72 * light, 0.53 * light, 0.35 * light


def crate(dice: random.Random) -> Parts:
    """It is 0.9 m each way, about the origin."""
    side = box(0.1, 0.98, 0.04, BATTEN).rolled(math.pi / 4).at(0, 0, 0.42)
    for board in (-1, 0, 1):
        side += box(0.72, 0.23, 0.03, shade(BOARD, dice.uniform(0.85, 1.1))).at(
            0, 0.245 * board, 0.4
        )
    wood = box(0.78, 0.78, 0.78, BATTEN)
    for pitch in (-math.pi / 2, math.pi / 2):
        wood += side.turned(0, pitch)
    for quarter in range(4):
        frame = box(0.11, 0.9, 0.11, BATTEN).at(0.395, 0, 0.395)
        for y in (-0.395, 0.395):
            frame += box(0.68, 0.11, 0.11, BATTEN).at(0, y, 0.395)
        wood += (side + frame).turned(quarter * math.pi / 2)
    return [(wood, MATTE)]


def splinter() -> Parts:
    """A board of a broken crate, about the origin."""
    board = box(0.44, 0.05, 0.18, BOARD) + box(0.09, 0.04, 0.22, BATTEN).at(-0.15, 0.04, 0)
    for z, length in [(-0.05, 0.16), (0.045, 0.09)]:
        board += rod((0.22, 0, z), (0.22 + length, 0, z), (0.04, 0), 4, BOARD)
    return [(board, MATTE)]


def floating_rock(dice: random.Random, radius: float) -> Parts:
    """Its flat, mossy top is at the origin, and crystals below hold it up."""
    profile = [(0.12, -1.05), (0.55, -0.7), (0.88, -0.35), (0.96, -0.1)]
    stone = lathe([(r * radius, y * radius) for r, y in profile], 8, STONE, twist=True)
    moss = lathe([(radius + 0.05, -0.22), (radius, 0)], 8, MOSS)
    crystal = lathe([(0, -0.55), (0.13, -0.25), (0.1, 0.15)], 5, GLIMMER)
    crystals = crystal.at(0, -0.95, 0)
    for number in range(4):
        crystals += (
            crystal.scaled(0.7, 0.7, 0.7).turned(0, -0.7).at(0, -0.62, 0.55).turned(1.6 * number)
        )
    return [
        ((stone.roughened(dice, 0.05 * radius) + moss).dappled(dice, 0.09), MATTE),
        (crystals.scaled(radius, radius, radius), RUNES),
    ]


def shard_icon(u: float, v: float) -> tuple[float, float, float, float]:
    """A crystal of six facets, lit from the top left."""
    x, y = u - 0.5, v - 0.38
    half_width = 0.3 * (1 + y / 0.36 if y < 0 else 1 - y / 0.6)
    column = 0 if x < -half_width / 3 else 1 if x < half_width / 3 else 2
    light = ((1.0, 0.8, 0.45), (0.6, 0.35, 0.0))[y > 0][column]
    cover = (half_width - abs(x)) * 110 + 0.5
    return 0.15 + 0.75 * light, 0.72 + 0.28 * light, 0.8 + 0.2 * light, cover
