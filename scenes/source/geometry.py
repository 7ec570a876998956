"""Triangle meshes for the scenes. Metres, with Y up."""
from __future__ import annotations

from dataclasses import dataclass, field
from math import ceil, cos, hypot, radians, sin, tau
from typing import Callable, Sequence

Vec = tuple[float, float, float]
Point = tuple[float, float]


@dataclass
class Mesh:
    """Without normals, faces are flat."""

    positions: list[Vec] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)
    normals: list[Vec] = field(default_factory=list)
    colors: list[Vec] = field(default_factory=list)

    def __add__(self, other: Mesh) -> Mesh:
        first = len(self.positions)
        return Mesh(self.positions + other.positions,
                    self.indices + [first + i for i in other.indices],
                    self.normals + other.normals)

    def placed(self, at: Vec = (0, 0, 0), turn: float = 0) -> Mesh:
        """Turned about Y by degrees, and then moved."""
        moved = [turned(p, turn) for p in self.positions]
        return Mesh([(x + at[0], y + at[1], z + at[2]) for x, y, z in moved],
                    self.indices, [turned(n, turn) for n in self.normals])


def turned(point: Vec, degrees: float) -> Vec:
    c, s = cos(radians(degrees)), sin(radians(degrees))
    x, y, z = point
    return (c * x + s * z, y, c * z - s * x)


def joined(meshes: Sequence[Mesh]) -> Mesh:
    return sum(meshes, Mesh())


def polygon(corners: Sequence[Vec]) -> Mesh:
    """A fan from the first corner. Its front is counter-clockwise."""
    fan = [i for k in range(1, len(corners) - 1) for i in (0, k, k + 1)]
    return Mesh(list(corners), fan)


def sheet(across: int, along: int, at: Callable[[int, int], Vec]) -> Mesh:
    """A grid of quads, whose front has `across` rightward and `along` up."""
    mesh = Mesh([at(i, j) for j in range(along + 1)
                 for i in range(across + 1)])
    for j in range(along):
        for i in range(across):
            a = j * (across + 1) + i
            b = a + across + 1
            mesh.indices += [a, a + 1, b + 1, a, b + 1, b]
    return mesh


def prism(outline: Sequence[Point], depth: float) -> Mesh:
    """A counter-clockwise outline in XY, given thickness along Z."""
    def corner(i: int, side: int) -> Vec:
        return (*outline[i % len(outline)], (0.5 - side) * depth)

    count = len(outline)
    rim = sheet(1, count, lambda side, i: corner(i, side))
    return (rim + polygon([corner(i, 0) for i in range(count)])
            + polygon([corner(-i, 1) for i in range(count)]))


def box(size: Vec, foot: Vec = (0, 0, 0)) -> Mesh:
    """A box that stands on the point `foot`."""
    half, height = size[0] / 2, size[1]
    outline = [(-half, 0.0), (half, 0.0), (half, height), (-half, height)]
    return prism(outline, size[2]).placed(foot)


def around(radius: float, height: float, angle: float) -> Vec:
    return (radius * sin(angle), height, radius * cos(angle))


def lathe(profile: Sequence[Point], sides: int, smooth: bool = False) -> Mesh:
    """(radius, height) pairs, from the bottom up, swept around Y."""
    def normal(i: int, j: int) -> Vec:
        r0, h0 = profile[max(j - 1, 0)]
        r1, h1 = profile[min(j + 1, len(profile) - 1)]
        length = hypot(r1 - r0, h1 - h0)
        return around((h1 - h0) / length, (r0 - r1) / length, tau * i / sides)

    rings = len(profile) - 1
    mesh = sheet(sides, rings,
                 lambda i, j: around(*profile[j], tau * i / sides))
    if smooth:
        mesh.normals = sheet(sides, rings, normal).positions
    return mesh


def ball(radius: float, sides: int) -> Mesh:
    angles = [tau * i / sides for i in range(sides // 2 + 1)]
    profile = [(radius * sin(a), -radius * cos(a)) for a in angles]
    return lathe(profile, sides, smooth=True)


def sky(radius: float, bands: Sequence[tuple[float, Vec]]) -> Mesh:
    """A dome seen from inside: (degrees of elevation, colour), top down."""
    sides = 28
    rings = [bands[0]]
    for (high, above), (low, below) in zip(bands, bands[1:]):
        steps = ceil((high - low) / 12)
        for t in ((step + 1) / steps for step in range(steps)):
            r, g, b = (p + t * (q - p) for p, q in zip(above, below))
            rings.append((high + t * (low - high), (r, g, b)))
    mesh = lathe([(radius * cos(radians(e)), radius * sin(radians(e)))
                  for e, _ in rings], sides)
    mesh.colors = [color for _, color in rings for _ in range(sides + 1)]
    return mesh
