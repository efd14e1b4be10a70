"""Skeletons, poses and clips, and the curves and sums that they are made with."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from landscape import ease
from mesh import Vec, Weights

Frame = TypeVar("Frame")


class Move(NamedTuple):
    """How a joint differs from rest. It turns by `roll`, then `pitch`, then `yaw`."""

    pitch: float = 0  # About X: what hangs swings forward, and what stands leans back.
    yaw: float = 0  # About Y, to the left.
    roll: float = 0  # About Z: what hangs swings to the right.
    x: float = 0
    y: float = 0
    z: float = 0
    stretch: float = 0  # Added to its scale along Y.

    def rotation(self) -> tuple[float, float, float, float]:
        (sp, cp), (sy, cy), (sr, cr) = ((math.sin(a / 2), math.cos(a / 2)) for a in self[:3])
        return (
            cy * sp * cr + sy * cp * sr,
            sy * cp * cr - cy * sp * sr,
            cy * cp * sr - sy * sp * cr,
            cy * cp * cr + sy * sp * sr,
        )


class Joint(NamedTuple):
    """At rest it has the model's axes, unless it is a socket, which moves no skin."""

    parent: str | None
    position: Vec  # In the model.
    socket: Move = Move()  # How a socket is turned. Clips leave it so.


Skeleton = dict[str, Joint]  # The root is first.
Pose = dict[str, Move]


@dataclass(frozen=True)
class Clip(Generic[Frame]):
    seconds: float
    at: Callable[[float], Frame]  # Of the share that has played, from 0 to 1.


def wave(share: float, lag: float = 0) -> float:
    """A sine that takes one pass. `lag` is in passes too."""
    return math.sin(math.tau * (share - lag))


def curve(share: float, *keys: tuple[float, float]) -> float:
    """Eases from each (share, value) to the next, and holds beyond both ends."""
    steps = ((b - a) * ease(start, end, share) for (start, a), (end, b) in pairwise(keys))
    return keys[0][1] + sum(steps)


def through(share: float, *keys: tuple[float, Pose]) -> Pose:
    """As `curve`, for whole poses."""

    def move(joint: str) -> Move:
        fields = zip(*(pose.get(joint, Move()) for _, pose in keys), strict=True)
        times = [time for time, _ in keys]
        return Move(*(curve(share, *zip(times, values, strict=True)) for values in fields))

    return {joint: move(joint) for _, pose in keys for joint in pose}


def along(place: float, *stops: tuple[float, str]) -> Weights:
    """Weights that pass smoothly from the joint at each stop, in rising order, to the next."""
    for (start, first), (end, second) in pairwise(stops):
        if place < end:
            share = round(ease(start, end, place), 3)
            return ((first, 1),) if first == second else ((first, 1 - share), (second, share))
    return ((stops[-1][1], 1),)


def reach(upper: float, lower: float, out: float, down: float) -> tuple[float, float]:
    """Bends two bones so that they end at a point, with the middle joint on the side of `out`.

    Gives the first's angle from straight down, and the second's from the first.
    """
    span = min(math.hypot(out, down), 0.999 * (upper + lower))
    lift = math.acos((upper**2 + span**2 - lower**2) / (2 * upper * span))
    inner = math.acos((upper**2 + lower**2 - span**2) / (2 * upper * lower))
    return math.atan2(out, down) + lift, inner - math.pi


def step(share: float, planted: float) -> tuple[float, float]:
    """A foot that is down for the first `planted` of each pass, and moves evenly while it is.

    Gives how far ahead it is, from -1 to 1, and how far through its swing, or 0 while it is down.
    """
    share %= 1
    if share < planted:
        return 1 - 2 * share / planted, 0
    swing = (share - planted) / (1 - planted)
    return -math.cos(math.pi * swing), swing
