"""Plays Glimmer Isle to its last shard, and writes ../recordings/tour.json and tour.rec.

It steers as a player does, by keys and the mouse. Every few ticks it reads the world from a dump,
adds device events, and has helio go on from a snapshot.

usage: python record_tour.py PATH/TO/helio
"""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import cave
from landscape import ISLET, JETTY, LIGHTHOUSE, PATHS, Point
from level import BARRICADE, CLIMB, FERRY, SHARDS, SKY_ROCK, STEPPING_STONES
from mesh import Vec, minus

GAME = Path(__file__).resolve().parent.parent
TICKS_A_STEP = 4
MAX_TURN = 0.3  # Radians in a step.
MAX_STEPS_TO_A_POINT = 200


class Pilot:
    def __init__(self, helio: str, folder: Path) -> None:
        self.helio = helio
        self.folder = folder
        self.events: list[dict[str, object]] = []
        self.held: set[str] = set()
        self.tick = 0
        self.world: dict[str, Any] = {}
        self.advance(2)
        self.key("enter", True)  # Play, on the title screen.
        self.advance(2)
        self.key("enter", False)
        self.advance(26)

    def write_events(self, path: Path) -> None:
        lines = ",\n".join(f"  {json.dumps(event)}" for event in self.events)
        path.write_text(f"[\n{lines}\n]\n", encoding="utf-8")

    def run(self, *options: str | Path) -> None:
        command = [self.helio, "run", GAME, "--headless", "--ticks", str(self.tick), *options]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def advance(self, ticks: int) -> None:
        events, state, dump = (self.folder / name for name in ("events", "state", "dump"))
        self.write_events(events)
        start: list[str | Path] = ["--restore", state] if self.tick else []
        self.tick += ticks
        self.run(*start, "--input", events, "--snapshot", state, "--dump", dump)
        nodes = json.loads(dump.read_bytes())["nodes"]
        self.world = {node["uid"]: node["components"] for node in nodes}

    def key(self, name: str, down: bool) -> None:
        if down != (name in self.held):
            self.held ^= {name}
            self.events.append({"tick": self.tick, "control": f"key/{name}", "value": int(down)})

    def turn_towards(self, target: Point) -> tuple[float, float]:
        """Gives the distance to the target, and the angle that is still left to turn."""
        x, _, z = self.world["hero"]["Transform"]["position"]
        rig = self.world["camera"]["CameraRig"]
        error = math.remainder(rig["yaw"] - math.atan2(x - target[0], z - target[1]), math.tau)
        turn = min(max(error, -MAX_TURN), MAX_TURN)
        distance = math.dist((x, z), target)
        pixels = round(turn / rig["sensitivity"])
        if abs(turn) > 0.03 and distance > 0.8:
            self.events.append({"tick": self.tick, "control": "mouse/delta", "value": [pixels, 0]})
        return distance, abs(error - turn)

    def go_to(self, target: Point, leap: bool = False) -> None:
        for _ in range(MAX_STEPS_TO_A_POINT):
            distance, error = self.turn_towards(target)
            grounded = self.world["hero"]["Character"]["grounded"]
            if distance < 0.9 and grounded:
                return
            aimed = error < (0.05 if leap else 0.8)
            self.key("w", aimed and distance > 1.1 - 0.3 * grounded)
            self.key("space", leap and aimed and grounded and 1.3 < distance < 3.1)
            self.advance(TICKS_A_STEP)
        sys.exit(f"stuck at {self.world['hero']['Transform']['position']}, on the way to {target}")

    def go_through_doorway(self) -> None:
        def doorway() -> Point:
            x, _, z = self.world.get("doorway", {}).get("Transform", {}).get("position", (0, 0, 0))
            return x, z

        before = doorway()
        for _ in range(MAX_STEPS_TO_A_POINT):
            self.key("w", doorway() == before and self.turn_towards(before)[1] < 0.8)
            self.advance(TICKS_A_STEP)
            if "doorway" in self.world and doorway() != before:
                return
        sys.exit(f"the doorway at {before} led nowhere")

    def wait(self, ticks: int) -> None:
        self.key("w", False)
        self.advance(ticks)

    def wait_for_ferry(self, stop: Vec) -> None:
        for _ in range(MAX_STEPS_TO_A_POINT):
            travel = self.world["scenery/ferry_1/ferry"]["Transform"].get("position", (0, 0, 0))
            if math.dist(travel, minus(stop, FERRY[0])) < 0.2:
                return
            self.turn_towards((SKY_ROCK[0], SKY_ROCK[2]))
            self.wait(2 * TICKS_A_STEP)
        sys.exit(f"the ferry never came to {stop}")

    def break_crates(self) -> None:
        def crates() -> int:
            return sum(uid.endswith("/crate") for uid in self.world)

        before = crates()
        self.key("f", True)
        self.wait(TICKS_A_STEP)
        self.key("f", False)
        self.wait(30)
        if crates() >= before:
            sys.exit("the sword missed the crates")

    def follow(self, path: list[Point], leap: bool = False) -> None:
        for point in path:
            self.go_to(point, leap)


def tour(pilot: Pilot) -> None:
    to_the_top, to_the_west, across, to_the_cave = PATHS
    stones = [(x, z) for x, _, z in STEPPING_STONES]
    pilot.follow(to_the_top[1:3] + to_the_cave[1:-1])
    pilot.go_through_doorway()
    pilot.follow([(0, 5), cave.SHARDS[0], (-8, -6.5), (-15, -8.5), cave.GROTTO])
    pilot.follow([(-15, -8.5), (-8, -6), (-4, 1), (0, 5), (0, 14)])
    pilot.go_through_doorway()
    pilot.follow([to_the_cave[1], *to_the_top[3:], *to_the_west[1:3]])
    pilot.follow([(x, z) for x, _, z in CLIMB], leap=True)
    pilot.wait_for_ferry(FERRY[0])
    pilot.go_to((FERRY[0][0], FERRY[0][2] + 0.3))
    pilot.wait_for_ferry(FERRY[1])
    pilot.follow([(SKY_ROCK[0], SKY_ROCK[2]), (-20, 3.5), *to_the_west[5:]])
    pilot.follow(stones, leap=True)
    pilot.follow([ISLET])
    pilot.follow(stones[::-1], leap=True)
    pilot.follow([to_the_west[-1], *across[::-1], to_the_top[1], (-2, 30)])
    pilot.follow([(JETTY[0], JETTY[1] - 2), (BARRICADE[0], BARRICADE[1] - 1)])
    pilot.break_crates()
    pilot.go_to((JETTY[0], JETTY[1] + 11))
    pilot.key("w", False)
    while pilot.turn_towards(LIGHTHOUSE)[1] > 0:
        pilot.advance(TICKS_A_STEP)
    pilot.advance(240)
    sparks = sum(uid.endswith("/spark") for uid in pilot.world)
    if missed := len(SHARDS) + len(cave.SHARDS) - sparks:
        sys.exit(f"the tour missed {missed} shards")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        pilot = Pilot(sys.argv[1], Path(folder))
        tour(pilot)
    events = GAME / "recordings/tour.json"
    pilot.write_events(events)
    # Keyframes would make it many times as large, in git, after each change.
    pilot.run("--input", events, "--record", GAME / "recordings/tour.rec", "--keyframes", "0")
    print(f"recorded {pilot.tick} ticks")


if __name__ == "__main__":
    main()
