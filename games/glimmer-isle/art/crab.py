"""The crab: its skeleton, its body and its clips. It faces -Z, and scuttles along X."""

import math

from formats import Material
from mesh import Mesh, ball, color, lathe, rod
from props import SLATE, WHITE, Parts
from rig import Clip, Joint, Move, Pose, Skeleton, along, curve, reach, step, wave

SHELL, LIMB, BELLY = color("#f0583a"), color("#f58a4b"), color("#fbe3bd")

SIDES = {"L": -1, "R": 1}
LEGS = [(f"{row}.{side}", sign, row) for side, sign in SIDES.items() for row in range(3)]
# A leg, from the side: how far out and how high each joint is, and the bones between them.
HIP, KNEE, TIP = (0.22, 0.2), (0.4, 0.29), (0.5, 0.0)
BONES = math.dist(HIP, KNEE), math.dist(KNEE, TIP)
STRIDE = 0.32  # How far it goes in a pass of `scuttle`.

SKELETON: Skeleton = {"root": Joint(None, (0, 0, 0)), "shell": Joint("root", (0, 0.22, 0))}
for side, sign in SIDES.items():
    SKELETON |= {
        f"eye.{side}": Joint("shell", (sign * 0.09, 0.31, -0.13)),
        f"arm.{side}": Joint("shell", (sign * 0.19, 0.2, -0.13)),
        f"claw.{side}": Joint(f"arm.{side}", (sign * 0.32, 0.2, -0.25)),
        f"pincer.{side}": Joint(f"claw.{side}", (sign * 0.3, 0.25, -0.38)),
    }
for name, sign, row in LEGS:
    SKELETON |= {
        f"leg{name}": Joint("shell", (sign * HIP[0], HIP[1], 0.07 * row - 0.04)),
        f"shin{name}": Joint(f"leg{name}", (sign * KNEE[0], KNEE[1], 0.16 * row - 0.1)),
    }


def claw(side: str, sign: int) -> Mesh:
    shoulder, wrist, hinge = (SKELETON[f"{j}.{side}"].position for j in ("arm", "claw", "pincer"))
    hand = ball(0.095, SHELL, 6).scaled(0.85, 1, 1.15).at(sign * 0.31, 0.21, -0.33)
    hand += rod((sign * 0.3, 0.18, -0.38), (sign * 0.27, 0.19, -0.54), (0.055, 0), 5, BELLY)
    pincer = rod(hinge, (sign * 0.27, 0.24, -0.57), (0.06, 0), 5, SHELL)
    return (
        rod(shoulder, wrist, (0.035, 0.045), 5, LIMB).fixed_to(f"arm.{side}")
        + hand.fixed_to(f"claw.{side}")
        + pincer.fixed_to(f"pincer.{side}")
    )


def eye(side: str, sign: int) -> Mesh:
    stalk = lathe([(0.025, 0), (0.02, 0.06), (0.018, 0.13)], 5, LIMB)
    stalk += ball(0.058, WHITE, 7).at(0, 0.16, 0)
    stalk += ball(0.03, SLATE, 6).at(-sign * 0.006, 0.165, -0.038)
    placed = stalk.at(*SKELETON[f"eye.{side}"].position)
    return placed.skinned(lambda x, y, z: along(y, (0.31, "shell"), (0.42, f"eye.{side}")))


def body() -> Parts:
    shell = lathe([(0.12, 0.11), (0.235, 0.19)], 9, BELLY)
    shell += lathe([(0.25, 0.19), (0.235, 0.27), (0.15, 0.345), (0, 0.37)], 9, SHELL, twist=True)
    shell = shell.scaled(1.2, 1, 0.9)
    for sign in SIDES.values():  # A smile.
        shell += rod((0, 0.225, -0.222), (sign * 0.055, 0.25, -0.212), (0.01, 0.01), 4, SLATE)
    crab = shell.fixed_to("shell")
    for side, sign in SIDES.items():
        crab += claw(side, sign) + eye(side, sign)
    for name, sign, row in LEGS:
        hip, knee = SKELETON[f"leg{name}"].position, SKELETON[f"shin{name}"].position
        tip = (sign * TIP[0], TIP[1], 0.23 * row - 0.16)
        crab += rod(hip, knee, (0.03, 0.035), 5, LIMB).fixed_to(f"leg{name}")
        shin = ball(0.04, LIMB, 5).at(*knee) + rod(knee, tip, (0.038, 0.008), 5, LIMB)
        crab += shin.fixed_to(f"shin{name}")
    return [(crab, Material(roughness=0.55))]


def leg(name: str, sign: int, right: float, up: float) -> Pose:
    """Moves a leg's tip from where it rests, as the shell sees it."""
    out, down = TIP[0] - HIP[0], HIP[1] - TIP[1]
    rest, now = reach(*BONES, out, down), reach(*BONES, out + sign * right, down - up)
    return {
        f"leg{name}": Move(roll=sign * (now[0] - rest[0])),
        f"shin{name}": Move(roll=sign * (now[1] - rest[1])),
    }


def stance(rise: float, sway: float = 0) -> Pose:
    pose = {"shell": Move(x=sway, y=rise)}
    for name, sign, _ in LEGS:
        pose |= leg(name, sign, -sway, -rise)
    return pose


def arm(side: str, lift: float, gape: float, glance: float = 0) -> Pose:
    """One side's claw, and its eye."""
    sign = SIDES[side]
    return {
        f"arm.{side}": Move(0.9 * lift, roll=0.2 * sign * lift),
        f"claw.{side}": Move(0.5 * lift, 0.35 * sign * (1 - lift)),
        f"pincer.{side}": Move(0.8 * gape),
        f"eye.{side}": Move(0, glance, -0.15 * sign + 0.3 * glance),
    }


def idle(share: float) -> Pose:
    """Picks at the sand with each claw in turn."""
    pose = stance(0.012 * wave(2 * share))
    for side, sign in SIDES.items():
        pick = sign * wave(2 * share)
        pose |= arm(side, 0.1 + 0.3 * pick, max(-pick, 0), 0.6 * wave(share))
    return pose


def scuttle(share: float) -> Pose:
    """Three legs are down at any time."""
    rise = 0.02 + 0.01 * wave(2 * share)
    pose = {"root": Move(x=STRIDE * share), "shell": Move(y=rise)}
    for name, sign, row in LEGS:
        ahead, swing = step(share + (row + (sign > 0)) / 2, 0.5)
        pose |= leg(name, sign, STRIDE / 4 * ahead - 0.03 * sign, 0.08 * wave(swing / 2) - rise)
    for side, sign in SIDES.items():
        pose |= arm(side, 0.45 + 0.12 * sign * wave(share), 0.3, 0.15 * wave(share, 0.2))
    return pose


def threaten(share: float) -> Pose:
    """Stands tall, sways, and snaps."""
    pose = stance(0.06 + 0.015 * wave(2 * share), 0.05 * wave(share))
    for side, sign in SIDES.items():
        pose |= arm(side, 0.9 + 0.25 * sign * wave(share), abs(wave(1.5 * share)))
    return pose


def tumble(share: float) -> Pose:
    """Is knocked on to its back, kicks, and flips itself over again."""
    pitch = curve(share, (-0.03, 0), (0.13, math.pi), (0.84, math.pi), (0.97, math.tau))
    hop = sum(wave(min(max((share - start) / 0.15, 0), 1) / 2) for start in (0, 0.83))
    helpless = curve(share, (0, 0), (0.1, 1), (0.85, 1), (1, 0))
    rock = 0.22 * helpless * wave(5 * share)
    pose = {"shell": Move(pitch, roll=rock, y=0.55 * hop - 0.06 * helpless)}
    for name, sign, row in LEGS:
        kick = 12 * share + row / 3 + sign / 4
        right = 0.07 * wave(kick) - 0.1 * sign
        pose |= leg(name, sign, helpless * right, helpless * (0.05 * wave(kick, 0.25) - 0.08))
    for side, sign in SIDES.items():
        pose |= arm(side, helpless * (0.3 * sign * wave(7 * share) - 0.4), abs(wave(6 * share)))
        pose[f"eye.{side}"] = Move(-1.4 * helpless, roll=0.4 * helpless * wave(6 * share))
    return pose


CLIPS: dict[str, Clip[Pose]] = {
    "idle": Clip(3, idle),
    "scuttle": Clip(0.4, scuttle),
    "threaten": Clip(0.9, threaten),
    "tumble": Clip(3, tumble),
}
