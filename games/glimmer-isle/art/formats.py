"""Writes binary glTF, PNG and WAV files."""

import json
import struct
import wave
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mesh import Mesh, Vec

FLOAT = 5126
UNSIGNED_SHORT = 5123
UNSIGNED_INT = 5125
SOUND_RATE = 44_100


@dataclass(frozen=True)
class Material:
    roughness: float = 0.9
    emissive: Vec = (0, 0, 0)
    glow: float = 1
    double_sided: bool = False
    color_image: str = ""  # A path from the model's folder.


class GlbWriter:
    """Leaves out normals, which glTF then takes to be flat."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.lists: dict[str, list[Any]] = {}

    def add(self, kind: str, item: object) -> int:
        items = self.lists.setdefault(kind, [])
        items.append(item)
        return len(items) - 1

    def accessor(self, rows: Sequence[Sequence[float]], component: int, **more: object) -> int:
        letter = {FLOAT: "f", UNSIGNED_SHORT: "H", UNSIGNED_INT: "I"}[component]
        width = len(rows[0])
        packed = b"".join(struct.pack(f"<{width}{letter}", *row) for row in rows)
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)}
        self.data += packed
        shape = {1: "SCALAR", 16: "MAT4"}.get(width, f"VEC{width}")
        accessor = {"componentType": component, "count": len(rows), "type": shape, **more}
        return self.add("accessors", {"bufferView": self.add("bufferViews", view), **accessor})

    def bounded(self, rows: Sequence[Sequence[float]]) -> int:
        # Multiples of 1/4096 are exact as 32-bit floats, so the bounds are too.
        exact = [[round(part * 4096) / 4096 for part in row] for row in rows]
        axes = list(zip(*exact, strict=True))
        return self.accessor(exact, FLOAT, min=[*map(min, axes)], max=[*map(max, axes)])

    def texture(self, image: str) -> dict[str, int]:
        return {"index": self.add("textures", {"source": self.add("images", {"uri": image})})}

    def material(self, material: Material) -> int:
        surface: dict[str, object] = {"metallicFactor": 0, "roughnessFactor": material.roughness}
        entry: dict[str, object] = {
            "pbrMetallicRoughness": surface,
            "emissiveFactor": material.emissive,
            "doubleSided": material.double_sided,
        }
        if material.color_image:
            surface["baseColorTexture"] = self.texture(material.color_image)
        if material.glow != 1:
            extension = "KHR_materials_emissive_strength"
            entry["extensions"] = {extension: {"emissiveStrength": material.glow}}
            self.lists["extensionsUsed"] = [extension]
        return self.add("materials", entry)

    def primitive(self, mesh: Mesh, material: Material) -> dict[str, Any]:
        """Its vertices are the mesh's different corners, in the order of their first use."""
        numbers = {corner: index for index, corner in enumerate(dict.fromkeys(mesh.corners))}
        colors = [[round(part * 65535) for part in each.color] for each in numbers]
        attributes = {
            "POSITION": self.bounded([each.position for each in numbers]),
            "COLOR_0": self.accessor(colors, UNSIGNED_SHORT, normalized=True),
        }
        if material.color_image:
            attributes["TEXCOORD_0"] = self.accessor([each.uv for each in numbers], FLOAT)
        indices = self.accessor([[numbers[corner]] for corner in mesh.corners], UNSIGNED_INT)
        return {"attributes": attributes, "indices": indices, "material": self.material(material)}

    def save(self, path: Path, nodes: Sequence[object], mesh: object, roots: list[int]) -> None:
        document = {
            "asset": {"version": "2.0", "generator": "Glimmer Isle's make_art.py"},
            "scene": 0,
            "scenes": [{"nodes": roots}],
            "nodes": nodes,
            "meshes": [mesh],
            "buffers": [{"byteLength": len(self.data)}],
            **self.lists,
        }
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text
        chunks += struct.pack("<I4s", len(self.data), b"BIN\0") + self.data
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)


def write_glb(path: Path, parts: Sequence[tuple[Mesh, Material]]) -> None:
    writer = GlbWriter()
    primitives = [writer.primitive(mesh, material) for mesh, material in parts]
    writer.save(path, [{"name": path.stem, "mesh": 0}], {"primitives": primitives}, [0])


def write_png(path: Path, size: int, pixel: Callable[[float, float], tuple[float, ...]]) -> None:
    """`pixel` takes U and V, and gives red, green, blue and any alpha as stored, from 0 to 1."""
    color_type = 6 if len(pixel(0, 0)) == 4 else 2
    rows = bytearray()
    for y in range(size):
        rows.append(0)  # No filter.
        for x in range(size):
            rows += bytes(round(255 * min(max(part, 0), 1)) for part in pixel(x / size, y / size))

    def chunk(kind: bytes, content: bytes) -> bytes:
        body = kind + content
        return struct.pack(">I", len(content)) + body + struct.pack(">I", zlib.crc32(body))

    path.write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">IIBBBBB", size, size, 8, color_type, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(rows, 9))
        + chunk(b"IEND", b"")
    )


def write_wav(path: Path, seconds: float, peak: float, signal: Callable[[float], float]) -> None:
    """Samples `signal` in order of time, fades both ends, and scales it to reach `peak`."""
    times = [frame / SOUND_RATE for frame in range(round(seconds * SOUND_RATE))]
    samples = [signal(time) * min(1, time / 0.002, (seconds - time) / 0.05) for time in times]
    write_samples(path, SOUND_RATE, peak, samples)


def write_samples(path: Path, rate: int, peak: float, *channels: list[float]) -> None:
    """Scales them to reach `peak`."""
    samples = [sample for frame in zip(*channels, strict=True) for sample in frame]
    gain = 32767 * peak / max(map(abs, samples))
    with wave.open(str(path), "wb") as file:
        file.setparams((len(channels), 2, rate, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(s * gain) for s in samples)))
