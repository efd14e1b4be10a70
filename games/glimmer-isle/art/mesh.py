"""Faceted meshes with a colour for each face, and the solids that the props are made of."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

Vec = tuple[float, float, float]
Rgba = tuple[float, float, float, float]
Weights = tuple[tuple[str, float], ...]  # Up to four joints, with shares that add up to 1.


def minus(a: Vec, b: Vec) -> Vec:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def unit(vector: Vec) -> Vec:
    length = math.hypot(*vector)
    return vector[0] / length, vector[1] / length, vector[2] / length


def color(code: str, alpha: float = 1.0) -> Rgba:
    """From `#rrggbb` as displayed, to linear light."""
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in (byte / 255 for byte in bytes.fromhex(code[1:]))
    )
    return red, green, blue, alpha


def blend(start: Rgba, end: Rgba, share: float) -> Rgba:
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(start, end, strict=True))
    return red, green, blue, alpha


def shade(base: Rgba, factor: float) -> Rgba:
    return min(base[0] * factor, 1), min(base[1] * factor, 1), min(base[2] * factor, 1), base[3]


@dataclass(frozen=True)
class Corner:
    position: Vec
    color: Rgba
    uv: tuple[float, float] = (0, 0)
    weights: Weights = ()


@dataclass
class Mesh:
    """Three corners to a triangle, counter-clockwise from outside."""

    corners: list[Corner] = field(default_factory=list)

    def face(self, points: Sequence[Vec], paint: Rgba) -> None:
        """A flat, convex polygon."""
        for second, third in pairwise(points[1:]):
            if len({points[0], second, third}) == 3:
                self.corners += [Corner(point, paint) for point in (points[0], second, third)]

    def __add__(self, other: "Mesh") -> "Mesh":
        return Mesh(self.corners + other.corners)

    def warped(self, move: Callable[[float, float, float], Vec]) -> "Mesh":
        return Mesh([replace(each, position=move(*each.position)) for each in self.corners])

    def at(self, dx: float, dy: float, dz: float) -> "Mesh":
        return self.warped(lambda x, y, z: (x + dx, y + dy, z + dz))

    def scaled(self, sx: float, sy: float, sz: float) -> "Mesh":
        return self.warped(lambda x, y, z: (x * sx, y * sy, z * sz))

    def turned(self, yaw: float, pitch: float = 0) -> "Mesh":
        """About X by `pitch`, and then about Y by `yaw`."""

        def turn(x: float, y: float, z: float) -> Vec:
            y, z = (
                y * math.cos(pitch) - z * math.sin(pitch),
                y * math.sin(pitch) + z * math.cos(pitch),
            )
            return x * math.cos(yaw) + z * math.sin(yaw), y, z * math.cos(yaw) - x * math.sin(yaw)

        return self.warped(turn)

    def rolled(self, roll: float) -> "Mesh":
        """About Z."""
        cos, sin = math.cos(roll), math.sin(roll)
        return self.warped(lambda x, y, z: (x * cos - y * sin, x * sin + y * cos, z))

    def skinned(self, weigh: Callable[[float, float, float], Weights]) -> "Mesh":
        return Mesh([replace(each, weights=weigh(*each.position)) for each in self.corners])

    def fixed_to(self, joint: str) -> "Mesh":
        return self.skinned(lambda x, y, z: ((joint, 1),))

    def smooth_normals(self) -> list[Vec]:
        """For each corner, the mean by area of the faces that meet at its point."""
        sums: dict[Vec, Vec] = {}
        for first in range(0, len(self.corners), 3):
            a, b, c = (each.position for each in self.corners[first : first + 3])
            (ux, uy, uz), (vx, vy, vz) = minus(b, a), minus(c, a)
            for point in (a, b, c):
                x, y, z = sums.get(point, (0, 0, 0))
                sums[point] = x + uy * vz - uz * vy, y + uz * vx - ux * vz, z + ux * vy - uy * vx
        return [unit(sums[each.position]) for each in self.corners]

    def roughened(self, dice: random.Random, reach: float) -> "Mesh":
        """Moves each point a little, and all the corners that share it alike."""
        moved: dict[Vec, Vec] = {}

        def nudge(x: float, y: float, z: float) -> Vec:
            dx, dy, dz = (dice.uniform(-reach, reach) for _ in range(3))
            return moved.setdefault((x, y, z), (x + dx, y + dy, z + dz))

        return self.warped(nudge)

    def repainted(self, paints: dict[Rgba, Rgba]) -> "Mesh":
        return Mesh([replace(at, color=paints.get(at.color, at.color)) for at in self.corners])

    def tinted(self, dice: random.Random, amount: float) -> "Mesh":
        """Makes all of it a little lighter or darker."""
        factor = 1 + dice.uniform(-amount, amount)
        return Mesh([replace(each, color=shade(each.color, factor)) for each in self.corners])

    def dappled(self, dice: random.Random, amount: float) -> "Mesh":
        """Makes each triangle a little lighter or darker."""
        factors = [1 + dice.uniform(-amount, amount) for _ in self.corners[::3]]
        return Mesh(
            [
                replace(each, color=shade(each.color, factors[index // 3]))
                for index, each in enumerate(self.corners)
            ]
        )


def lathe(
    profile: Sequence[tuple[float, float]], sides: int, paint: Rgba, twist: bool = False
) -> Mesh:
    """Turns (radius, height) points, from the bottom up, about Y, and closes both ends.

    With `twist`, each ring is half a side on from the last, which gives triangular facets.
    """
    closed = [(0.0, profile[0][1]), *profile, (0.0, profile[-1][1])]
    rings = []
    for level, (radius, height) in enumerate(closed):
        angles = [
            (side + (level / 2 if twist else 0.5)) * math.tau / sides for side in range(sides)
        ]
        rings.append([(radius * math.sin(a), height, radius * math.cos(a)) for a in angles])
    mesh = Mesh()
    for low, high in pairwise(rings):
        for side in range(sides):
            after = (side + 1) % sides
            mesh.face([low[side], low[after], high[side]], paint)
            mesh.face([low[after], high[after], high[side]], paint)
    return mesh


def ball(radius: float, paint: Rgba, sides: int = 7) -> Mesh:
    bands = sides // 2 + 1
    angles = [band * math.pi / bands for band in range(bands + 1)]
    profile = [(round(radius * math.sin(a), 6), -radius * math.cos(a)) for a in angles]
    return lathe(profile, sides, paint, twist=True)


def box(width: float, height: float, depth: float, paint: Rgba) -> Mesh:
    """Centred on the origin."""
    corner = math.sqrt(0.5)
    return lathe([(corner, -0.5), (corner, 0.5)], 4, paint).scaled(width, height, depth)


def rod(start: Vec, end: Vec, radii: tuple[float, float], sides: int, paint: Rgba) -> Mesh:
    x, y, z = minus(end, start)
    upright = lathe([(radii[0], 0), (radii[1], math.hypot(x, y, z))], sides, paint)
    return upright.turned(math.atan2(x, z), math.atan2(math.hypot(x, z), y)).at(*start)
