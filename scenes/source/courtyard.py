"""Writes courtyard.gltf: two storeys of arcades at dusk, lit by lanterns."""
from math import cos, pi, sin, tau
from pathlib import Path

from geometry import (Mesh, Point, Vec, around, ball, box, joined, lathe,
                      polygon, prism, sheet, sky)
from gltf import NO_SHADOW, Document, Json, facing, linear

BAY = 2.8  # Between columns, and the depth of a gallery.
BAYS = 5
HALF = BAY * BAYS / 2
SPRING = 2.1  # Where an arch starts.
STOREY = 4.1
UPPER = 0.72  # The upper storey's height, as a share of the lower one's.


def arch_wall() -> Mesh:
    """One bay's wall above the columns, with a pointed horseshoe arch."""
    half: list[Point] = []
    for i in range(9):
        angle = -0.3 + 1.68 * i / 8
        half.append((1.45 * cos(angle) - 0.275, 0.43 + 1.45 * sin(angle) * .8))
    top = STOREY - SPRING
    right = [(BAY / 2, top), (0.0, top), (0.0, half[-1][1]), *half[-2:0:-1],
             (half[0][0], 0.0), (BAY / 2, 0.0)]
    side = prism(right, 0.44)
    return (side + side.placed(turn=180)).placed((0, SPRING, 0))


def wall(length: float, height: float, z: float) -> Mesh:
    return sheet(1, 1, lambda i, j: ((i - 0.5) * length, j * height, z))


def column() -> tuple[Mesh, Mesh]:
    """Its round shaft, and its square foot and head."""
    shaft = lathe([(0.21, 0.16), (0.2, 0.24), (0.14, 0.3), (0.135, 0.4),
                   (0.115, 1.62), (0.115, 1.68), (0.16, 1.72), (0.13, 1.77),
                   (0.24, 1.97)], 12, smooth=True)
    return shaft, (box((0.48, 0.16, 0.48))
                   + box((0.64, 0.14, 0.54), (0, SPRING - 0.14, 0)))


def lattice(strips: int, width: float) -> Mesh:
    """A lantern's cage, of unit radius: strips that wind both ways."""
    def strip(start: float, way: int) -> Mesh:
        def at(side: int, step: int) -> Vec:
            rise = -1.3 + 2.45 * step / 8
            return around(cos(rise), 1.25 * sin(rise),
                          start + way * 0.9 * rise + side * width)
        return sheet(1, 8, at)

    return joined([strip(tau * i / strips, way)
                   for i in range(strips) for way in (-1, 1)])


def frond() -> Mesh:
    """A palm leaf that arches out along +Z."""
    def spine(t: float) -> Vec:
        return (0, 0.9 * t - 1.35 * t * t, 1.9 * t)

    leaflets = []
    for i in range(2, 18):
        t = i / 18
        reach = 0.5 * sin(pi * (0.12 + 0.8 * t))
        _, y, z = spine(t + 0.12)
        leaflets += [polygon([spine(t - 0.03), spine(t + 0.03),
                              (way * reach, y - 0.35 * reach, z)])
                     for way in (-1, 1)]
    return joined(leaflets)


def inlay() -> Mesh:
    """The small tiles in one bay of the floor."""
    tile = polygon([around(0.08, 0.004, tau * k / 4) for k in range(4)])
    offsets = [(i - 1.5) * BAY / 4 for i in range(4)]
    return joined([tile.placed((x, 0, z)) for x in offsets for z in offsets])


class Courtyard(Document):
    def __init__(self) -> None:
        super().__init__()
        self.plaster = self.material("Plaster", "f2e8da")
        self.clay = self.material("Clay", "eec09c")
        self.marble = self.material("Marble", "e6e0d6", 0.55)
        self.glaze = self.material("Glazed tile", "2f9aa4", 0.35)
        self.cedar = self.material("Cedar", "5a3622", 0.6)
        # Lit from so near, a cage would set the automatic exposure.
        brass = self.unlit("Brass", "3a2410", doubleSided=True)
        cap = lathe([(0.42, 1.12), (0.2, 1.45), (0.04, 1.6), (0, 1.6)], 8)
        self.cage = self.mesh((lattice(13, 0.125) + cap, brass))
        self.flame = self.mesh((ball(0.78, 10), self.unlit("Flame", "ffe9b8")))
        self.rod = self.mesh((box((0.02, 1, 0.02)), brass))

    def lantern(self, name: str, at: Vec, radius: float, light: Json,
                patterned: bool = True) -> int:
        parts = [self.node("Flame", mesh=self.flame, extras=NO_SHADOW),
                 self.node("Cage", mesh=self.cage,
                           extras={"castShadows": patterned})]
        return self.node(name, at, scale=[radius] * 3, extensions=light,
                         children=parts)

    def add_wings(self) -> None:
        shaft, blocks = column()
        pillar = self.mesh((shaft, self.marble), (blocks, self.marble))
        arch = self.mesh((arch_wall(), self.plaster))
        length, roof = 2 * (HALF + BAY), STOREY * (1 + UPPER)
        merlon = prism([(0, 0.42), (-0.2, 0.16), (-0.2, 0), (0.2, 0),
                        (0.2, 0.16)], 0.16)
        bars = [box((0.05, 0.8, 0.05), ((i - 4.5) * BAY / 10, STOREY, 0))
                for i in range(10)]
        trim = self.mesh(
            (joined(bars) + box((BAY, 0.07, 0.12), (0, STOREY + 0.8, 0)),
             self.cedar),
            (joined([merlon.placed(((i - 2) * BAY / 5, roof + 0.2, 0.1))
                     for i in range(5)]), self.plaster))
        # Walls have one side, so that from outside the near ones vanish.
        shell = self.mesh(
            (wall(length, roof - 0.1, -BAY), self.clay),
            (joined([box((length - BAY, 0.16, BAY), (BAY / 2, y, -BAY / 2))
                     for y in (STOREY - 0.17, roof - 0.17)]), self.plaster),
            (wall(length, 0.9, 0.02 - BAY)
             + joined([box((2 * HALF, 0.2, 0.7), (0, y, 0))
                       for y in (STOREY - 0.1, roof)]), self.glaze))
        low = self.light("point", "ffc27d", 10, range=6)
        high = self.light("point", "ffb068", 5.5, range=5)
        for index, name in enumerate(("North", "West", "South", "East")):
            parts = [self.node("Walls", mesh=shell)]
            for bay in range(BAYS):
                x = (bay - BAYS // 2) * BAY
                label = f"{name} {bay + 1}"
                parts += self.bay(x, pillar, arch, trim)
                parts += self.hung(f"{label}, below", (x, 2.45, -1.3), 0.2,
                                   STOREY - 0.1, low)
                if bay % 2 == 0:
                    parts += self.hung(f"{label}, above", (x, 5.9, -1.4),
                                       0.15, roof - 0.1, high)
            self.node(f"{name} wing", around(-HALF, 0, tau * index / 4),
                      90 * index, children=parts)

    def bay(self, x: float, pillar: int, arch: int, trim: int) -> list[int]:
        parts = [self.node("Column", (x - BAY / 2, 0, 0), mesh=pillar),
                 self.node("Arch", (x, 0, 0), mesh=arch),
                 self.node("Rail and merlons", (x, 0, 0), mesh=trim)]
        small = [0.5, UPPER, 0.6]
        for left in (x - BAY / 2, x):
            parts += [self.node("Column", (left, STOREY, 0), mesh=pillar,
                                scale=small),
                      self.node("Arch", (left + BAY / 4, STOREY, 0),
                                mesh=arch, scale=small)]
        return parts

    def hung(self, name: str, at: Vec, radius: float, ceiling: float,
             light: Json) -> list[int]:
        top = at[1] + 1.55 * radius
        # Plain light upstairs gives the eye a rest.
        return [self.lantern(name, at, radius, light, at[1] < STOREY),
                self.node("Chain", (at[0], top, at[2]), mesh=self.rod,
                          scale=[1, round(ceiling - top, 3), 1])]

    def add_floor(self) -> None:
        slab = box((BAY, 0.2, BAY), (0, -0.2, 0))
        paving = self.mesh((slab, self.marble), (inlay(), self.glaze))
        offsets = [(i - (BAYS + 1) / 2) * BAY for i in range(BAYS + 2)]
        self.node("Floor", children=[
            self.node("Paving", (x, 0, z), mesh=paving)
            for x in offsets for z in offsets])

    def add_fountain(self) -> None:
        rim = lathe([(1.75, 0.3), (1.82, 0.3), (1.82, 0.38), (1.55, 0.38),
                     (1.55, 0.2)], 8)
        bowl = lathe([(0.3, 0.2), (0.16, 0.4), (0.11, 0.8), (0.2, 0.92),
                      (0.6, 1.06), (0.72, 1.2), (0.66, 1.2), (0.1, 1.1),
                      (0.06, 1.4), (0.12, 1.5), (0, 1.66)], 16, smooth=True)
        water = self.material("Water", "0e6f7c", 0.15,
                              emissiveFactor=linear("0a5a66"))
        basin = self.mesh(
            (lathe([(1.75, 0), (1.75, 0.3)], 8), self.glaze),
            (rim, self.marble), (bowl, self.marble),
            (lathe([(1.56, 0.22), (0, 0.22)], 8), water))
        glow = self.light("point", "6fe6f2", 2.2, range=3)
        self.node("Fountain", turn=22.5, mesh=basin, children=[
            self.node(f"Fountain {i + 1}", around(1.1, 0.6, tau * i / 3),
                      extensions=glow) for i in range(3)])

    def add_floor_lanterns(self) -> None:
        stand = self.mesh((lathe([(0.16, 0), (0.03, 0.08), (0.02, 0.7),
                                  (0.07, 0.76)], 8), self.cedar))
        light = self.light("point", "ffc484", 13, range=6)
        for i in range(4):
            x, _, z = around(3.7, 0, tau * i / 4)
            self.node("Stand", (x, 0, z), mesh=stand)
            self.lantern(f"Court {i + 1}", (x, 1.05, z), 0.25, light)

    def add_palms(self) -> None:
        leaf = self.mesh((frond(), self.material("Leaf", "7fae62", 0.6,
                                                 doubleSided=True)))
        trunk = lathe([(0.13 - 0.002 * i + 0.02 * (i % 2), 0.6 + 0.15 * i)
                       for i in range(23)], 7)
        pot = lathe([(0.3, 0), (0.5, 0.35), (0.52, 0.6), (0.45, 0.72),
                     (0.5, 0.8), (0.4, 0.78), (0, 0.7)], 14, smooth=True)
        stem = self.mesh((trunk, self.material("Bark", "8a6a4a")),
                         (pot, self.clay))
        for x, z, size in ((-4.9, -4.9, 1.15), (4.3, -5.2, 0.95),
                           (-5.2, 3.6, 0.85)):
            leaves = [self.node("Frond", (0, 3.85, 0), 137.5 * i + 20 * x,
                                12 - 4.2 * i, mesh=leaf) for i in range(18)]
            self.node("Palm", (x, 0, z), mesh=stem, scale=[size] * 3,
                      children=leaves)

    def add_night(self) -> None:
        bands = [(90, "0a1233"), (50, "15265a"), (32, "2b4484"),
                 (18, "4a5a9a"), (0, "8a6f9c"), (-12, "262c55"),
                 (-90, "0a1026")]
        dome = sky(17, [(angle, linear(color)) for angle, color in bands])
        self.node("Sky", mesh=self.mesh((dome, self.unlit("Sky", "ffffff"))),
                  extras=NO_SHADOW)
        self.node("Moon", **facing((7, 9.5, 8), (0, 0, 0)),
                  extensions=self.light("directional", "8ab8ff", 1.25))
        self.node("Skylight", **facing((3, 10, 5), (0, 0, 0)),
                  extensions=self.light("directional", "5f8cff", 0.5,
                                        casts=False))


def main() -> None:
    scene = Courtyard()
    scene.camera("Court", (5.9, 3.0, 6.5), (-1.4, 1.95, -2.0), 57)
    scene.camera("Gallery", (-8.5, 1.6, 6.9), (-7.6, 1.9, 0), 60)
    scene.camera("Roof", (4.6, 9.6, 4.6), (-0.6, 0.4, -0.6), 60)
    scene.add_night()
    scene.add_floor_lanterns()
    scene.add_fountain()
    scene.add_wings()
    scene.add_palms()
    scene.add_floor()
    scene.save(Path(__file__).parent.parent / "courtyard.gltf")


if __name__ == "__main__":
    main()
