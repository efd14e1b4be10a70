"""A scene of prefabs, as it is laid out and written."""

import json
import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from landscape import Point, distance_to_path, height
from mesh import Vec

Node = dict[str, Any]


class Step(NamedTuple):
    """One thing to land on, in a course of jumps."""

    kind: str  # A prefab.
    top: Vec
    width: float = 1  # Multiplies the prefab's.
    props: dict[str, object] | None = None
    yaw: float | None = None


def rounded(place: Sequence[float]) -> list[float]:
    return [round(part, 2) for part in place]


def vec3(place: Sequence[float]) -> dict[str, list[float]]:
    """As a table, or a list in a script's properties, has a vector."""
    return {"vec3": rounded(place)}


def on_ground(point: Point, above: float = 0) -> Vec:
    return point[0], height(*point) + above, point[1]


def write_rows(path: Path, rows: Sequence[object]) -> None:
    path.write_text("[\n  " + ",\n  ".join(map(json.dumps, rows)) + "\n]\n", encoding="utf-8")


class Level:
    def __init__(self) -> None:
        self.dice = random.Random(7)
        self.nodes: list[Node] = []
        self.counts: Counter[str] = Counter()
        self.taken: list[tuple[Point, float]] = []  # Circles that `scatter` leaves clear.

    def put(
        self,
        kind: str,
        at: Vec,
        yaw: float = 0,
        size: float = 1,
        uid: str = "",
        props: dict[str, object] | None = None,
    ) -> Node:
        """`kind` is a prefab, or else a plant that nothing collides with.

        `props` are for the script of that name, on the prefab's node of that name.
        """
        self.counts[kind] += 1
        transform: dict[str, object] = {"position": rounded(at)}
        if yaw:
            transform["rotation"] = [0, round(math.sin(yaw / 2), 4), 0, round(math.cos(yaw / 2), 4)]
        if size != 1:
            transform["scale"] = rounded([size] * 3)
        node: Node = {"uid": uid or f"{kind}_{self.counts[kind]}"}
        components: dict[str, object] = {"Transform": transform}
        if kind.startswith(("bush", "flowers", "toadstools")):
            components["Model"] = {"asset": f"assets/models/{kind}.glb", "shadows": kind == "bush"}
            if kind != "toadstools":
                components["Materials"] = [{"asset": "assets/looks/plant.material"}]
        else:
            node["prefab"] = f"assets/prefabs/{kind}.scene"
        node["components"] = components
        if props:
            node["overrides"] = {kind: {f"Scripts.{kind}.{key}": props[key] for key in props}}
        self.nodes.append(node)
        return node

    def put_shard(self, name: str, over: Vec) -> None:
        self.put("shard", (over[0], over[1] + 1.1, over[2]), uid=name, props={"name": name})

    def put_course(self, name: str, steps: Sequence[Step]) -> list[Node]:
        """Its nodes are `name_1`, `name_2` and so on, by which the tests' pilot finds them."""
        nodes = []
        for number, step in enumerate(steps, 1):
            # A prefab that moves does so along the world's axes.
            yaw = 0 if step.kind in ("drifter", "ferry") else number
            yaw_used = yaw if step.yaw is None else step.yaw
            node = self.put(step.kind, step.top, yaw_used, uid=f"{name}_{number}", props=step.props)
            if step.width != 1:
                node["components"]["Transform"]["scale"] = [step.width, 1, step.width]
            self.taken.append(((step.top[0], step.top[2]), 2.5))
            nodes.append(node)
        return nodes

    def put_solid(self, model: str, at: Vec, layer: str = "default") -> None:
        """A model whose very triangles are collided with."""
        components = {
            "Transform": {"position": rounded(at)},
            "Model": {"asset": f"assets/models/{model}.glb"},
            "Collider": {"shape": "mesh", "layer": layer},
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
            x, z = self.dice.uniform(-62, 48), self.dice.uniform(-84, 48)
            y = height(x, z)
            if not suits(x, y, z) or distance_to_path(x, z) < 1.2 + room:
                continue
            if all(math.dist((x, z), place) > room + other for place, other in self.taken):
                self.taken.append(((x, z), room))
                yaw, size = self.dice.uniform(0, math.tau), self.dice.uniform(*sizes)
                self.put(kind, (x, y, z), yaw, size)
                count -= 1

    def write(self, path: Path) -> None:
        nodes = ",\n".join(f"    {json.dumps(node)}" for node in self.nodes)
        head = '  "format": "helio.scene",\n  "version": 1,\n'
        path.write_text(f'{{\n{head}  "nodes": [\n{nodes}\n  ]\n}}\n', encoding="utf-8")
