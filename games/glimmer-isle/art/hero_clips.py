"""How the hero moves. The walk and the run put the left foot down at 0, and the right at 0.5."""

import math
from dataclasses import dataclass

from hero import ANKLE, HIP, KNEE, LEG_X, SIDES
from rig import Clip, Move, Pose, curve, reach, step, through, wave


def leg(side: str, hips: Move, ahead: float = 0, lift: float = 0, toe: float = 0) -> Pose:
    """Puts a foot somewhere, whatever the hips do. `toe` is its pitch."""
    x = SIDES[side] * LEG_X
    out = ahead + hips.z - x * math.sin(hips.yaw)
    down = HIP + hips.y + x * math.sin(hips.roll) - ANKLE - lift - 0.14 * abs(math.sin(toe))
    thigh, shin = reach(HIP - KNEE, KNEE - ANKLE, out, down)
    upright = -hips.x / down
    return {
        f"thigh.{side}": Move(thigh - hips.pitch, -hips.yaw, upright - hips.roll),
        f"shin.{side}": Move(shin),
        f"foot.{side}": Move(toe - thigh - shin, roll=-upright),
    }


def arm(side: str, forward: float, outward: float, elbow: float) -> Pose:
    return {
        f"arm.{side}": Move(forward, roll=SIDES[side] * outward),
        f"forearm.{side}": Move(elbow),
        f"hand.{side}": Move(-0.55 * max(forward + elbow - 0.3, 0)),  # Keeps a sword off the hat.
    }


def scarf(lift: float, flutter: float, share: float) -> Pose:
    """`lift` goes from 0, where it hangs beside the pack, to 1, where it streams."""
    droop = 1 - lift
    return {
        "scarf": Move(0.85 * droop + flutter * wave(share), -0.25 - 0.6 * droop),
        "scarf_end": Move(0.6 * droop + 1.8 * flutter * wave(share, 0.25)),
    }


def standing(hips: Move) -> Pose:
    pose = {"hips": hips} | leg("L", hips, 0.02) | leg("R", hips, -0.02) | scarf(0, 0, 0)
    return pose | arm("L", 0, 0.26, 0.25) | arm("R", 0, 0.26, 0.25)


STANDING = standing(Move(y=-0.012))


def idle(share: float) -> Pose:
    """Breathes, shifts from foot to foot, looks each way, and blinks."""
    breath = wave(3 * share)
    look = curve(share, (0.2, 0), (0.27, 0.65), (0.42, 0.65), (0.52, -0.6), (0.68, -0.6), (0.76, 0))
    blink = sum(curve(share - at, (0, 0), (0.012, 1), (0.03, 0)) for at in (0.1, 0.45, 0.85, 0.9))
    pose = standing(Move(roll=0.03 * wave(share), x=0.025 * wave(share), y=0.008 * breath - 0.018))
    for side in SIDES:
        pose |= arm(side, 0.04 * wave(3 * share, 0.2), 0.27 + 0.03 * wave(3 * share, 0.1), 0.28)
    return (
        pose
        | scarf(0.08, 0.07, 4 * share)
        | {
            "spine": Move(roll=-0.04 * wave(share)),
            "chest": Move(0.03 * breath, 0.25 * look),
            "head": Move(0.06 + 0.15 * abs(look) - 0.03 * wave(3 * share, 0.1), look, -0.1 * look),
            "eyes": Move(stretch=-0.9 * blink),
        }
    )


@dataclass(frozen=True)
class Gait:
    speed: float  # At which the feet do not slip. hero.animator has the same.
    seconds: float
    planted: float  # The share of a pass for which each foot is down.
    effort: float  # 0 is a walk, and 1 a run.

    def by_effort(self, walking: float, running: float) -> float:
        return walking + (running - walking) * self.effort

    def pose(self, share: float) -> Pose:
        mix = self.by_effort
        # A walker is highest over the planted foot, and a runner lowest.
        over_foot = 2 * share - self.planted + 0.25
        bounce, late_bounce = (mix(1, -1) * wave(over_foot, lag) for lag in (0, 0.2))
        left_ahead = wave(share, mix(0.75, 0.65))
        hips = Move(
            yaw=-mix(0.14, 0.2) * left_ahead,
            x=-mix(0.018, 0.008) * wave(share),
            y=mix(-0.048, -0.035) + mix(0.026, 0.05) * bounce,
        )
        pose = scarf(mix(0.3, 0.8), mix(0.1, 0.25), 2 * share) | {
            "hips": hips,
            "spine": Move(-mix(0.04, 0.24), -hips.yaw),
            "chest": Move(-mix(0, 0.08) + 0.03 * late_bounce, -hips.yaw),
            "head": Move(mix(0.06, 0.24), 0.8 * hips.yaw, 0.04 * wave(share)),
            "hat": Move(mix(0, 0.1) + 0.04 * late_bounce, y=mix(0, 0.015) * (1 + late_bounce)),
            "pack": Move(-mix(0.04, 0.13) * (1 + late_bounce)),
        }
        half_stride = self.speed * self.seconds * self.planted / 2
        for side, sign in SIDES.items():
            ahead, swing = step(share + (sign > 0) / 2, self.planted)
            ahead = half_stride * ahead - mix(0, 0.13) * wave(swing) - mix(0, 0.03)
            kick = curve(swing, (0, 0), (0.3, 1), (0.75, 0.65), (1, 0))
            toe = curve(
                ahead / half_stride, (-1.3, -mix(0.7, 1.3)), (-0.4, 0), (0.4, 0), (1.2, 0.35)
            )
            pose |= leg(side, hips, ahead, mix(0.06, 0.22) * kick, toe)
            forward = sign * left_ahead
            elbow = mix(0.4, 1.35) + 0.25 * forward
            pose |= arm(side, mix(0.5, 0.95) * forward, mix(0.26, 0.35), elbow)
        return pose


def airborne(hips: Move, tuck: float) -> Pose:
    """With the left knee up, and the right leg behind."""
    left = leg("L", hips, 0.16 * tuck, 0.2 * tuck, -0.3)
    return {"hips": hips} | left | leg("R", hips, -0.2 * tuck, 0.03 * tuck, -0.9)


def jump(share: float) -> Pose:
    push = airborne(Move(y=0.04), 0.2) | arm("L", -0.5, 0.4, 0.4) | arm("R", 0.9, 0.4, 1)
    push |= scarf(0, 0, 0) | {"spine": Move(-0.12), "hat": Move(y=-0.02), "head": Move(0.25)}
    peak = airborne(Move(), 1) | arm("L", -0.7, 0.8, 0.6) | arm("R", 1.7, 0.75, 0.9)
    peak |= scarf(0.5, 0, 0) | {"spine": Move(0.08, 0.2), "head": Move(0.15, -0.2)}
    return through(share, (0, push), (0.7, peak))


def fall(share: float) -> Pose:
    """The arms flap, the legs pedal, and the hat lifts off."""
    pose = scarf(1.45, 0.22, 2 * share) | {
        "spine": Move(-0.08),
        "head": Move(-0.12),
        "eyes": Move(stretch=0.25),
        "hat": Move(0.2, roll=0.06 * wave(share), y=0.08 + 0.012 * wave(2 * share)),
        "pack": Move(-0.3),
    }
    for side, sign in SIDES.items():
        pedal = sign * wave(share)
        pose |= leg(side, Move(), 0.1 * pedal, 0.05 + 0.04 * sign * wave(share, -0.25), -0.4)
        pose |= arm(side, 0.25 * pedal, 1.6 + 0.25 * wave(2 * share), 0.4)
    return pose


def land(share: float) -> Pose:
    low = standing(Move(y=-0.17, z=0.05)) | arm("L", 0.4, 0.7, 0.6) | arm("R", 0.4, 0.7, 0.6)
    low |= {"spine": Move(-0.35), "hat": Move(-0.08, y=-0.03), "eyes": Move(stretch=-0.8)}
    pose = through(share, (-0.25, STANDING), (0.25, low), (1, STANDING))
    return pose | leg("L", pose["hips"], 0.02) | leg("R", pose["hips"], -0.02)


def sword_arm(twist: float, lean: float, right: Move, elbow: float, wrist: Move) -> Pose:
    """The trunk turns to the left by `twist`, while the head keeps looking ahead."""
    return (
        STANDING
        | arm("L", -0.5 * twist, 0.7, 0.9)
        | scarf(0.6, 0, 0)
        | {
            "spine": Move(-lean, 0.45 * twist),
            "chest": Move(0, 0.55 * twist),
            "head": Move(0.6 * lean, -0.7 * twist),
            "arm.R": right,
            "forearm.R": Move(elbow),
            "hand.R": wrist,
        }
    )


def swing(share: float) -> Pose:
    """Reaches back for the hilt, and cuts down across the front, from right to left."""
    wound = sword_arm(-0.8, -0.08, Move(1.6, -1.6), 0.7, Move(-0.8, -1.2))
    cut = sword_arm(0.85, 0.3, Move(1.3, 0.55), 0.1, Move(-1.2))
    held = sword_arm(0.95, 0.24, Move(1.15, 0.7), 0.3, Move(-1.15))
    return through(share, (0, STANDING), (0.22, wound), (0.5, cut), (0.68, held), (1, STANDING))


def stow(share: float) -> Pose:
    behind = sword_arm(-0.45, 0, Move(1.2, -2.5), 1.1, Move(-1.2, 1.5))
    behind |= arm("L", 0, 0.3, 0.3) | scarf(0, 0, 0) | {"head": Move(0, -0.5)}
    return through(share, (0, STANDING), (0.45, behind), (0.55, behind), (1, STANDING))


WALK, RUN = Gait(1.4, 0.6, 0.52, 0), Gait(6, 0.5, 0.18, 1)

CLIPS: dict[str, Clip[Pose]] = {
    "idle": Clip(7, idle),
    # As long as the walk, so that a blend of the two takes shorter steps at the same pace.
    "stand": Clip(WALK.seconds, lambda share: STANDING),
    "walk": Clip(WALK.seconds, WALK.pose),
    "run": Clip(RUN.seconds, RUN.pose),
    "jump": Clip(0.3, jump),
    "fall": Clip(0.6, fall),
    "land": Clip(0.3, land),
    "swing": Clip(0.5, swing),
    "stow": Clip(0.6, stow),
}
