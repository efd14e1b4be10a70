"""Writes binary glTF files that have a skin or morph targets, and clips."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from formats import FLOAT, UNSIGNED_SHORT, GlbWriter, Material
from mesh import Mesh, Vec, minus
from props import Parts
from rig import Clip, Frame, Move, Pose, Skeleton

KEYS_A_SECOND = 60

Rows = Sequence[Sequence[float]]
Morphs = dict[str, float]


def rounded(rows: Rows) -> Rows:
    """So that the last bits of a sine, which differ between machines, do not reach the file."""
    return [[round(part, 5) + 0.0 for part in row] for row in rows]


def frames_of(clip: Clip[Frame]) -> list[Frame]:
    count = round(clip.seconds * KEYS_A_SECOND)
    return [clip.at(frame / count) for frame in range(count + 1)]


def add_clip(writer: GlbWriter, name: str, count: int, tracks: dict[tuple[int, str], Rows]) -> None:
    """`tracks` has `count` frames for each node and glTF path."""
    times = writer.bounded([[frame / KEYS_A_SECOND] for frame in range(count)])
    samplers = [
        {"input": times, "output": writer.accessor(rounded(rows), FLOAT)}
        for rows in tracks.values()
    ]
    channels = [
        {"sampler": number, "target": {"node": node, "path": path}}
        for number, (node, path) in enumerate(tracks)
    ]
    writer.add("animations", {"name": name, "samplers": samplers, "channels": channels})


def local(skeleton: Skeleton, name: str, move: Move) -> dict[str, Sequence[float]]:
    parent, position, _ = skeleton[name]
    x, y, z = minus(position, skeleton[parent].position) if parent else position
    return {
        "translation": rounded([(x + move.x, y + move.y, z + move.z)])[0],
        "rotation": move.rotation(),
        "scale": (1, 1 + move.stretch, 1),
    }


def joint_tracks(skeleton: Skeleton, poses: list[Pose]) -> dict[tuple[int, str], Rows]:
    tracks: dict[tuple[int, str], Rows] = {}
    for node, name in enumerate(skeleton):
        frames = [local(skeleton, name, pose.get(name, Move())) for pose in poses]
        for path, rest in local(skeleton, name, Move()).items():
            if any(frame[path] != rest for frame in frames):
                tracks[node, path] = [frame[path] for frame in frames]
    return tracks


def write_skinned(
    path: Path, parts: Parts, skeleton: Skeleton, clips: dict[str, Clip[Pose]]
) -> None:
    writer = GlbWriter()
    names = list(skeleton)
    primitives = []
    for mesh, material in parts:
        primitive = writer.primitive(mesh, material)
        used = [[pair for pair in each.weights if pair[1]] for each in dict.fromkeys(mesh.corners)]
        fours = [(pairs + [(names[0], 0)] * 3)[:4] for pairs in used]
        joints = [[names.index(name) for name, _ in four] for four in fours]
        weights = [[weight for _, weight in four] for four in fours]
        primitive["attributes"]["JOINTS_0"] = writer.accessor(joints, UNSIGNED_SHORT)
        primitive["attributes"]["WEIGHTS_0"] = writer.accessor(weights, FLOAT)
        primitives.append(primitive)

    nodes: list[dict[str, Any]] = []
    for name in names:
        nodes.append({"name": name, "translation": local(skeleton, name, Move())["translation"]})
        if any(skeleton[name].socket):
            nodes[-1]["rotation"] = rounded([skeleton[name].socket.rotation()])[0]
        if children := [at for at, other in enumerate(names) if skeleton[other].parent == name]:
            nodes[-1]["children"] = children
    nodes.append({"name": path.stem, "mesh": 0, "skin": 0})
    unbind = [
        (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z), _ in skeleton.values()
    ]
    matrices = writer.accessor(rounded(unbind), FLOAT)
    writer.add("skins", {"joints": [*range(len(names))], "inverseBindMatrices": matrices})
    for name, clip in clips.items():
        poses = frames_of(clip)
        add_clip(writer, name, len(poses), joint_tracks(skeleton, poses))
    writer.save(path, nodes, {"primitives": primitives}, [0, len(names)])


def write_morphed(
    path: Path,
    mesh: Mesh,
    material: Material,
    targets: dict[str, Mesh],
    clips: dict[str, Clip[Morphs]],
) -> None:
    """Each target is the mesh in another shape, corner for corner. All are shaded smoothly."""
    writer = GlbWriter()
    primitive = writer.primitive(mesh, material)
    vertices = {corner: index for index, corner in enumerate(mesh.corners)}.values()
    normals = mesh.smooth_normals()

    def changes(after: list[Vec], before: list[Vec]) -> Rows:
        return rounded([minus(after[index], before[index]) for index in vertices])

    def points(shape: Mesh) -> list[Vec]:
        return [corner.position for corner in shape.corners]

    primitive["attributes"]["NORMAL"] = writer.accessor(
        rounded([normals[index] for index in vertices]), FLOAT
    )
    primitive["targets"] = [
        {
            "POSITION": writer.bounded(changes(points(target), points(mesh))),
            "NORMAL": writer.accessor(changes(target.smooth_normals(), normals), FLOAT),
        }
        for target in targets.values()
    ]
    for name, clip in clips.items():
        frames = frames_of(clip)
        weights = [[frame.get(target, 0)] for frame in frames for target in targets]
        add_clip(writer, name, len(frames), {(0, "weights"): weights})
    entry = {"primitives": [primitive], "extras": {"targetNames": list(targets)}}
    writer.save(path, [{"name": path.stem, "mesh": 0}], entry, [0])
