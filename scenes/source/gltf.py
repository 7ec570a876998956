"""Writes a self-contained text .gltf file."""
import base64
import json
import struct
from math import atan2, cos, degrees, hypot, radians, sin
from pathlib import Path
from typing import Any, Sequence

from geometry import Mesh, Vec

Json = dict[str, Any]

FLOAT, SHORT = 5126, 5123
VERTICES, INDICES = 34962, 34963
NO_SHADOW = {"castShadows": False}


def linear(color: str) -> Vec:
    """An sRGB colour such as "ffaa00", as linear light."""
    r, g, b = (round(((v / 255 + 0.055) / 1.055) ** 2.4, 4)
               for v in bytes.fromhex(color))
    return (r, g, b)


def rotation(turn: float, tilt: float = 0) -> list[float]:
    """A quaternion that tilts about X and then turns about Y, in degrees."""
    a, b = radians(turn) / 2, radians(tilt) / 2
    return [round(v, 7) for v in (cos(a) * sin(b), sin(a) * cos(b),
                                  -sin(a) * sin(b), cos(a) * cos(b))]


def facing(eye: Vec, target: Vec) -> Json:
    """The fields of a node at `eye` whose -Z axis points at `target`."""
    x, y, z = (e - t for e, t in zip(eye, target))
    turn, tilt = degrees(atan2(x, z)), -degrees(atan2(y, hypot(x, z)))
    return {"at": eye, "turn": turn, "tilt": tilt}


class Document:
    """Each method adds something, and returns its index."""

    def __init__(self) -> None:
        self.lists: dict[str, list[Json]] = {}
        self.buffer = b""

    def add(self, kind: str, item: Json) -> int:
        self.lists.setdefault(kind, []).append(item)
        return len(self.lists[kind]) - 1

    def accessor(self, rows: Sequence[Sequence[float]], target: int) -> int:
        """`target` is VERTICES, INDICES, or 0 for an animation's keys."""
        width = len(rows[0])
        layout = f"<{len(rows) * width}{'H' if target == INDICES else 'f'}"
        data = struct.pack(layout, *(v for row in rows for v in row))
        view = {"buffer": 0, "byteOffset": len(self.buffer),
                "byteLength": len(data)}
        self.buffer += data + bytes(-len(data) % 4)
        stored = struct.unpack(layout, data)
        return self.add("accessors", {
            "bufferView": self.add(
                "bufferViews", view | ({"target": target} if target else {})),
            "componentType": SHORT if target == INDICES else FLOAT,
            "type": "SCALAR" if width == 1 else f"VEC{width}",
            "count": len(rows),
            "min": [min(stored[i::width]) for i in range(width)],
            "max": [max(stored[i::width]) for i in range(width)]})

    def material(self, name: str, color: str, roughness: float = 0.85,
                 metallic: float = 0, **fields: Any) -> int:
        surface = {"baseColorFactor": [*linear(color), 1],
                   "metallicFactor": metallic, "roughnessFactor": roughness}
        return self.add("materials", {
            "name": name, "pbrMetallicRoughness": surface, **fields})

    def unlit(self, name: str, color: str, **fields: Any) -> int:
        return self.material(name, color, **fields,
                             extensions={"KHR_materials_unlit": {}})

    def mesh(self, *parts: tuple[Mesh, int]) -> int:
        """Each part is a mesh and its material."""
        def primitive(mesh: Mesh, material: int) -> Json:
            arrays = {"POSITION": mesh.positions, "NORMAL": mesh.normals,
                      "COLOR_0": mesh.colors}
            indices = self.accessor([(i,) for i in mesh.indices], INDICES)
            return {"material": material, "indices": indices,
                    "attributes": {name: self.accessor(rows, VERTICES)
                                   for name, rows in arrays.items() if rows}}

        return self.add("meshes",
                        {"primitives": [primitive(*part) for part in parts]})

    def light(self, kind: str, color: str, intensity: float,
              casts: bool = True, **fields: Any) -> Json:
        """Returns the `extensions` of a node that carries it."""
        index = self.add("lights", {
            "type": kind, "color": linear(color), "intensity": intensity,
            "extras": {"castShadows": casts}, **fields})
        return {"KHR_lights_punctual": {"light": index}}

    def node(self, name: str, at: Vec = (0, 0, 0), turn: float = 0,
             tilt: float = 0, **fields: Any) -> int:
        if any(at):
            fields["translation"] = [round(v, 4) for v in at]
        if turn or tilt:
            fields["rotation"] = rotation(turn, tilt)
        return self.add("nodes", {"name": name, **fields})

    def camera(self, name: str, eye: Vec, target: Vec, fov: float) -> int:
        lens = {"yfov": round(radians(fov), 4), "znear": 0.1}
        index = self.add("cameras",
                         {"type": "perspective", "perspective": lens})
        return self.node(name, camera=index, **facing(eye, target))

    def turning(self, name: str, node: int, seconds: float,
                rotations: Sequence[Sequence[float]]) -> int:
        """An animation through evenly spaced rotations."""
        steps = len(rotations) - 1
        times = [(seconds * i / steps,) for i in range(steps + 1)]
        return self.add("animations", {
            "name": name,
            "samplers": [{"input": self.accessor(times, 0),
                          "output": self.accessor(rotations, 0)}],
            "channels": [{"sampler": 0,
                          "target": {"node": node, "path": "rotation"}}]})

    def save(self, path: Path) -> None:
        """Nodes without a parent make the scene. One item goes on a line."""
        lists = dict(self.lists)
        nodes = lists["nodes"]
        children = {i for node in nodes for i in node.get("children", [])}
        roots = [i for i in range(len(nodes)) if i not in children]
        data = base64.b64encode(self.buffer).decode()
        lists["buffers"] = [{
            "byteLength": len(self.buffer),
            "uri": "data:application/octet-stream;base64," + data}]
        head = {
            "asset": {"version": "2.0", "generator": "Gnomon's scenes/source"},
            "extensionsUsed": ["KHR_lights_punctual", "KHR_materials_unlit"],
            "extensions": {
                "KHR_lights_punctual": {"lights": lists.pop("lights")}},
            "scene": 0,
            "scenes": [{"nodes": roots}]}
        entries = [f'"{key}":{compact(value)}' for key, value in head.items()]
        entries += [f'"{key}":[\n' + ",\n".join(map(compact, items)) + "\n]"
                    for key, items in lists.items()]
        path.write_text("{\n" + ",\n".join(entries) + "\n}\n")


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
