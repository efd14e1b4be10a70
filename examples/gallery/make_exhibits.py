"""Writes the gallery's models, images and sound into assets/, each in another format."""

import base64
import itertools
import json
import math
import struct
from collections.abc import Callable, Sequence
from pathlib import Path

ASSETS = Path(__file__).parent / "assets"

Triple = tuple[float, float, float]
Picture = Callable[[float, float], Triple]
Record = tuple[str, Sequence[int | float | str | list[int] | list[float]], Sequence["Record"]]


def lathe(
    profile: Sequence[tuple[float, float]], sides: int
) -> tuple[list[Triple], list[list[int]]]:
    """Turns (radius, height) pairs about Y. Gives points, and quads that face outwards."""
    turns = [math.tau * side / sides for side in range(sides + 1)]
    points = [(r * math.sin(turn), y, r * math.cos(turn)) for r, y in profile for turn in turns]
    ring = sides + 1
    firsts = [row * ring + side for row in range(len(profile) - 1) for side in range(sides)]
    return points, [[at, at + 1, at + ring + 1, at + ring] for at in firsts]


def texels(size: int, picture: Picture) -> list[Triple]:
    return [picture((x + 0.5) / size, (y + 0.5) / size) for y in range(size) for x in range(size)]


def codes(color: Sequence[float]) -> bytes:
    return bytes(round(255 * part) for part in color)


def write_vase() -> None:
    """OBJ, with a material library and a run-length TGA."""
    heights = [step / 12 for step in range(13)]
    profile = [(0.2 + 0.11 * math.sin(6 * y), y) for y in heights]
    points, quads = lathe(profile, 20)
    lines = ["mtllib vase.mtl", "o Vase", "usemtl Glaze", "s 1"]
    lines += [f"v {x:.4f} {y:.4f} {z:.4f}" for x, y, z in points]
    lines += [f"vt {at % 21 / 20:.2f} {point[1]:.4f}" for at, point in enumerate(points)]
    lines += ["f " + " ".join(f"{at + 1}/{at + 1}" for at in quad) for quad in quads]
    (ASSETS / "vase.obj").write_text("\n".join(lines) + "\n")
    (ASSETS / "vase.mtl").write_text("newmtl Glaze\nKd 1 1 1\nNs 400\nmap_Kd glaze.tga\n")

    def glaze(u: float, v: float) -> Triple:
        wave = math.sin(25 * v + 1.5 * math.sin(4 * math.tau * u))
        return (0.1, 0.2, 0.6) if wave > 0.4 else (0.93, 0.92, 0.86)

    file = struct.pack("<BBB5xHHHHBB", 0, 0, 10, 0, 0, 128, 128, 24, 0)
    pixels = texels(128, glaze)
    for start in range(0, len(pixels), 128):
        for color, run in itertools.groupby(pixels[start : start + 128]):
            file += bytes([127 + len(list(run))]) + codes(color[::-1])
    (ASSETS / "glaze.tga").write_bytes(file)


def fbx_bytes(record: Record, offset: int) -> bytes:
    name, values, children = record
    data = b""
    for value in values:
        if isinstance(value, list):
            letter = "i" if isinstance(value[0], int) else "d"
            packed = struct.pack(f"<{len(value)}{letter}", *value)
            data += letter.encode() + struct.pack("<III", len(value), 0, len(packed)) + packed
        elif isinstance(value, str):
            data += b"S" + struct.pack("<I", len(value)) + value.encode()
        elif isinstance(value, float):
            data += b"D" + struct.pack("<d", value)
        elif name in ("C", "Geometry", "Model", "Material"):  # Their numbers are ids.
            data += b"L" + struct.pack("<q", value)
        else:
            data += b"I" + struct.pack("<i", value)
    body = bytes([len(name)]) + name.encode() + data
    for child in children:
        body += fbx_bytes(child, offset + 12 + len(body))
    body += bytes(13 if children else 0)
    return struct.pack("<III", offset + 12 + len(body), len(values), len(data)) + body


def write_gem() -> None:
    """Binary FBX, in centimetres with Z up."""
    points, quads = lathe([(0.01, 0), (0.42, 0.55), (0.26, 0.78), (0.01, 0.78)], 8)
    axes = {"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1, "CoordAxis": 0}
    settings: list[Record] = [("P", [key, "int", "", "", axes[key]], []) for key in axes]
    one_material: list[Record] = [
        ("MappingInformationType", ["AllSame"], []),
        ("ReferenceInformationType", ["IndexToDirect"], []),
        ("Materials", [[0]], []),
    ]
    layer: list[Record] = [("Type", ["LayerElementMaterial"], []), ("TypedIndex", [0], [])]
    mesh: list[Record] = [
        ("Vertices", [[100.0 * part for x, y, z in points for part in (x, -z, y)]], []),
        ("PolygonVertexIndex", [[at for quad in quads for at in (*quad[:3], ~quad[3])]], []),
        ("LayerElementMaterial", [0], one_material),
        ("Layer", [0], [("LayerElement", [], layer)]),
    ]
    red: Record = ("P", ["DiffuseColor", "Color", "", "A", 0.7, 0.04, 0.1], [])
    objects: list[Record] = [
        ("Geometry", [100, "Gem\0\1Geometry", "Mesh"], mesh),
        ("Model", [101, "Gem\0\1Model", "Mesh"], [("Version", [232], [])]),
        ("Material", [102, "Ruby\0\1Material", ""], [("Properties70", [], [red])]),
    ]
    links: list[Record] = [("C", ["OO", *pair], []) for pair in [(101, 0), (100, 101), (102, 101)]]
    records: list[Record] = [
        ("FBXHeaderExtension", [], [("FBXVersion", [7400], [])]),
        ("GlobalSettings", [], [("Properties70", [], settings)]),
        ("Objects", [], objects),
        ("Connections", [], links),
    ]
    file = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
    for record in records:
        file += fbx_bytes(record, len(file))
    (ASSETS / "gem.fbx").write_bytes(file + bytes(13))


def write_reed() -> None:
    """glTF with a skin of two joints, a morph target, and a clip that moves both."""
    points, quads = lathe([(0.14 - 0.016 * step, step / 8) for step in range(9)], 8)
    data = bytearray()
    views: list[object] = []
    accessors: list[object] = []

    def add(rows: Sequence[Sequence[float]], letter: str = "f") -> int:
        packed = b"".join(struct.pack(f"<{len(row)}{letter}", *row) for row in rows)
        stored = list(zip(*struct.iter_unpack(f"<{len(rows[0])}{letter}", packed), strict=True))
        views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
        data.extend(packed)
        accessors.append({
            "bufferView": len(views) - 1,
            "componentType": {"f": 5126, "H": 5123}[letter],
            "count": len(rows),
            "type": {1: "SCALAR", 16: "MAT4"}.get(len(rows[0]), f"VEC{len(rows[0])}"),
            "min": [min(column) for column in stored],
            "max": [max(column) for column in stored],
        })  # fmt: skip
        return len(accessors) - 1

    attributes = {
        "POSITION": add(points),
        "JOINTS_0": add([(0, 1, 0, 0)] * len(points), "H"),
        "WEIGHTS_0": add([(1 - y, y, 0, 0) for _, y, _ in points]),
    }
    swell = add([(x * math.sin(math.pi * y), 0, z * math.sin(math.pi * y)) for x, y, z in points])
    indices = add([[quad[corner]] for quad in quads for corner in (0, 1, 2, 0, 2, 3)], "H")
    binds = add([(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -y, 0, 1) for y in (0, 0.4)])
    times = add([[0], [1]])
    outputs = [add([(0, 0, 0, 1), (0, 0, 0.3827, 0.9239)]), add([[0], [0.6]])]
    targets = [{"node": 2, "path": "rotation"}, {"node": 0, "path": "weights"}]
    primitive = {"attributes": attributes, "indices": indices, "targets": [{"POSITION": swell}]}
    green = {"baseColorFactor": [0.12, 0.5, 0.1, 1], "metallicFactor": 0}
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, 1]}],
        "nodes": [
            {"name": "Reed", "mesh": 0, "skin": 0},
            {"name": "Root", "children": [2]},
            {"name": "Tip", "translation": [0, 0.4, 0]},
        ],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": binds}],
        "meshes": [{"name": "Reed", "primitives": [{**primitive, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": green}],
        "animations": [
            {
                "name": "Bow",
                "samplers": [{"input": times, "output": output} for output in outputs],
                "channels": [{"sampler": at, "target": each} for at, each in enumerate(targets)],
            }
        ],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(data), "uri": uri}],
    }
    (ASSETS / "reed.gltf").write_text(json.dumps(document) + "\n")


def write_pictures() -> None:
    """A binary PPM, a plain PGM, and a Radiance HDR whose sun is brighter than white."""
    tiles = texels(32, lambda u, v: (u, 0.25 + int(4 * u + int(4 * v)) % 2 / 2, v))
    (ASSETS / "tiles.ppm").write_bytes(b"P6\n32 32\n255\n" + b"".join(map(codes, tiles)))
    rings = texels(32, lambda u, v: (math.cos(30 * math.hypot(u - 0.5, v - 0.5)), 0, 0))
    greys = " ".join(str(round(500 + 450 * texel[0])) for texel in rings)
    (ASSETS / "rings.pgm").write_text(f"P2\n# Rings\n32 32\n1000\n{greys}\n")

    def dusk(u: float, v: float) -> Triple:
        sun = 6 * math.exp(-90 * ((u - 0.6) ** 2 + (v - 0.6) ** 2))
        return (v + sun, 0.1 + 0.2 * v + sun / 2, 0.5 - 0.5 * v) if v < 0.7 else (0.02, 0.05, 0.1)

    file = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 48 +X 48\n"
    for light in texels(48, dusk):
        exponent = math.frexp(max(light))[1]
        file += bytes([*(int(math.ldexp(part, 8 - exponent)) for part in light), exponent + 128])
    (ASSETS / "dusk.hdr").write_bytes(file)


def write_hum() -> None:
    """A WAV that swells for a quarter of a second, and then loops the next quarter."""
    rate, start, end = 8000, 2000, 4000
    tone = [min(at / start, 1) * math.sin(math.tau * 220 * at / rate) for at in range(end)]
    chunks = {
        b"fmt ": struct.pack("<HHIIHH", 1, 1, rate, 2 * rate, 2, 16),
        b"smpl": struct.pack("<28xI4x8xII8x", 1, start, end - 1),
        b"data": struct.pack(f"<{end}h", *(round(3000 * sample) for sample in tone)),
    }
    body = b"".join(name + struct.pack("<I", len(data)) + data for name, data in chunks.items())
    (ASSETS / "hum.wav").write_bytes(b"RIFF" + struct.pack("<I", len(body) + 4) + b"WAVE" + body)


if __name__ == "__main__":
    for write in (write_vase, write_gem, write_reed, write_pictures, write_hum):
        write()
