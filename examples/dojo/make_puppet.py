"""Writes assets/puppet.gltf: a figure of boxes, with the clips Idle, Walk and Chop."""

import base64
import itertools
import json
import math
import struct
from collections.abc import Sequence
from pathlib import Path

Triple = tuple[float, float, float]

COLORS = [(0.75, 0.12, 0.08), (0.85, 0.6, 0.35), (0.06, 0.08, 0.16)]
# Each joint's parent and place; then the centre, size and colour of its box.
JOINTS: dict[str, tuple[str, Triple, Triple, Triple, int]] = {
    "hips": ("", (0, 0.8, 0), (0, 0.05, 0), (0.46, 0.16, 0.28), 2),
    "chest": ("hips", (0, 0.13, 0), (0, 0.26, 0), (0.5, 0.52, 0.3), 0),
    "head": ("chest", (0, 0.55, 0), (0, 0.17, 0), (0.32, 0.34, 0.32), 1),
    "arm.L": ("chest", (-0.33, 0.45, 0), (0, -0.25, 0), (0.14, 0.62, 0.16), 1),
    "arm.R": ("chest", (0.33, 0.45, 0), (0, -0.25, 0), (0.14, 0.62, 0.16), 1),
    "leg.L": ("hips", (-0.13, 0, 0), (0, -0.4, 0), (0.19, 0.8, 0.22), 2),
    "leg.R": ("hips", (0.13, 0, 0), (0, -0.4, 0), (0.19, 0.8, 0.22), 2),
}
FORTH = [0, 0.6, 0, -0.6, 0]
BACK = [-angle for angle in FORTH]
# Each clip's seconds, and its joints' turns about X, evenly spaced.
CLIPS: dict[str, tuple[float, dict[str, list[float]]]] = {
    "Idle": (2, {"chest": [0, -0.06, 0], "arm.L": [0, 0.1, 0], "arm.R": [0.3, 0.4, 0.3]}),
    "Walk": (0.8, {"leg.L": FORTH, "leg.R": BACK, "arm.L": BACK, "arm.R": FORTH}),
    "Chop": (0.6, {"arm.R": [0.3, 1.9, 2.4, 0.2, 0.3], "chest": [0, 0.1, 0.2, -0.3, 0]}),
}
# A box's corners are numbered by the signs of X, Y and Z, as three bits.
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


class Buffer:
    def __init__(self) -> None:
        self.data = b""
        self.accessors: list[object] = []

    def add(self, rows: Sequence[Sequence[float]]) -> int:
        width = len(rows[0])
        packed = b"".join(struct.pack(f"<{width}f", *row) for row in rows)
        columns = list(zip(*struct.iter_unpack(f"<{width}f", packed), strict=True))
        self.accessors.append({
            "bufferView": 0,
            "byteOffset": len(self.data),
            "componentType": 5126,
            "count": len(rows),
            "type": "SCALAR" if width == 1 else f"VEC{width}",
            "min": [min(column) for column in columns],
            "max": [max(column) for column in columns],
        })  # fmt: skip
        self.data += packed
        return len(self.accessors) - 1


def box(center: Triple, size: Triple) -> list[tuple[float, ...]]:
    sides = [(at - side / 2, at + side / 2) for at, side in zip(center, size, strict=True)]
    corners = list(itertools.product(*sides))
    return [corners[face[corner]] for face in FACES for corner in (0, 1, 2, 0, 2, 3)]


def animation(name: str, buffer: Buffer) -> object:
    seconds, turns = CLIPS[name]
    samplers: list[object] = []
    channels: list[object] = []
    for joint, angles in turns.items():
        times = [[seconds * key / (len(angles) - 1)] for key in range(len(angles))]
        rotations = [(math.sin(angle / 2), 0, 0, math.cos(angle / 2)) for angle in angles]
        target = {"node": list(JOINTS).index(joint), "path": "rotation"}
        channels.append({"sampler": len(samplers), "target": target})
        samplers.append({"input": buffer.add(times), "output": buffer.add(rotations)})
    return {"name": name, "samplers": samplers, "channels": channels}


def puppet() -> object:
    buffer = Buffer()
    nodes: list[object] = []
    meshes: list[object] = []
    for name, (_, place, center, size, color) in JOINTS.items():
        node: dict[str, object] = {"name": name, "translation": place, "mesh": len(meshes)}
        if children := [at for at, joint in enumerate(JOINTS.values()) if joint[0] == name]:
            node["children"] = children
        nodes.append(node)
        primitive = {"attributes": {"POSITION": buffer.add(box(center, size))}, "material": color}
        meshes.append({"name": name, "primitives": [primitive]})
    animations = [animation(name, buffer) for name in CLIPS]
    paints = [{"baseColorFactor": [*color, 1], "metallicFactor": 0} for color in COLORS]
    uri = "data:application/octet-stream;base64," + base64.b64encode(buffer.data).decode()
    return {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [{"pbrMetallicRoughness": paint} for paint in paints],
        "animations": animations,
        "accessors": buffer.accessors,
        "bufferViews": [{"buffer": 0, "byteLength": len(buffer.data)}],
        "buffers": [{"byteLength": len(buffer.data), "uri": uri}],
    }


if __name__ == "__main__":
    (Path(__file__).parent / "assets/puppet.gltf").write_text(json.dumps(puppet()) + "\n")
