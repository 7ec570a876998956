"""Writes sundial.gltf: an afternoon's sun over a dial in a ring of columns."""
from math import atan2, cos, degrees, radians, sin, tau
from pathlib import Path

from geometry import around, ball, box, joined, lathe, prism, sky
from gltf import NO_SHADOW, Document, linear, rotation

LATITUDE = radians(42)  # North is -Z.
COLUMNS = 14


def add_dial(scene: Document, stone: int) -> None:
    """The gnomon's edge points at the pole, so its shadow keeps the hours."""
    bronze = scene.material("Bronze", "d99a4e", 0.45, 0.2)
    slate = scene.material("Slate", "2f5560", 0.6)
    steps = lathe([(4.6, 0), (4.6, 0.15), (4.2, 0.15), (4.2, 0.3),
                   (3.8, 0.3), (3.8, 0.45), (0, 0.45)], 72)
    ring = lathe([(3.6, 0.455), (3.5, 0.455)], 48)
    marks = []
    for half_hour in range(-12, 13):
        angle = radians(7.5 * half_hour)
        bearing = atan2(sin(LATITUDE) * sin(angle), cos(angle))
        length = 0.35 if half_hour % 2 else 1.1
        mark = box((0.06, 0.01, length), (0, 0.45, length / 2 - 3.4))
        marks.append(mark.placed(turn=degrees(bearing)))
    tip = (3.3 * cos(LATITUDE), 3.3 * sin(LATITUDE))
    blade = prism([(0, 0), (2.0, 0), (1.75, 0.35), (1.7, 0.8), (1.9, 1.4),
                   tip], 0.1).placed((0, 0.45, 0), 90)
    scene.node("Dial", mesh=scene.mesh((steps, stone),
                                       (ring + joined(marks), slate)))
    scene.node("Gnomon", mesh=scene.mesh((blade, bronze)))


def add_colonnade(scene: Document, stone: int) -> None:
    shaft = lathe([(0.3, 0.2), (0.22, 0.32), (0.18, 2.7), (0.3, 2.9)], 20)
    column = scene.mesh((shaft + box((0.7, 0.2, 0.7))
                         + box((0.66, 0.14, 0.66), (0, 2.9, 0)), stone))
    orb = scene.mesh((ball(0.26, 16).placed((0, 3.3, 0)),
                      scene.material("Verdigris", "4fa596", 0.4)))
    for i in range(COLUMNS):
        turn = 360 * (i + 0.5) / COLUMNS
        if cos(radians(turn - 112)) < 0.3:  # Open to the camera.
            scene.node("Column", around(6.0, 0, radians(turn)), turn,
                       mesh=column, children=[scene.node("Orb", mesh=orb)])


def add_day(scene: Document) -> None:
    """The sun turns about the pole: from four back to noon, and on."""
    bands = [(90, "3f74b8"), (25, "7fb0dc"), (6, "e8dcc8"), (0, "f2cfa4")]
    dome = sky(30, [(angle, linear(color)) for angle, color in bands])
    scene.node("Sky", mesh=scene.mesh((dome, scene.unlit("Sky", "ffffff"))),
               extras=NO_SHADOW)
    sun = scene.node("Sun", tilt=-12,
                     extensions=scene.light("directional", "ffd49a", 5))
    hours = [rotation(-32 - 30 * cos(tau * i / 48)) for i in range(49)]
    hour = scene.node("Hour", children=[sun])
    scene.node("Pole", tilt=degrees(LATITUDE) - 90, children=[hour])
    scene.turning("Day", hour, 24, hours)
    scene.node("Skylight", turn=120, tilt=-42, extensions=scene.light(
        "directional", "9cbcff", 1.1, casts=False))


def main() -> None:
    scene = Document()
    scene.camera("East", (10.2, 4.6, -4.2), (0, 0.75, -0.1), 38)
    stone = scene.material("Limestone", "efe6d6")
    scene.node("Sand", mesh=scene.mesh((lathe([(30, 0), (0, 0)], 24),
                                        scene.material("Sand", "e6c49c"))))
    add_dial(scene, stone)
    add_colonnade(scene, stone)
    add_day(scene)
    scene.save(Path(__file__).parent.parent / "sundial.gltf")


if __name__ == "__main__":
    main()
