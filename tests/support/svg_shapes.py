"""The shapes in our SVG pictures, read back from their coordinates."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

SVG = "{http://www.w3.org/2000/svg}"

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom


def points_of(path: Element) -> list[Point]:
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", path.attrib["d"])]
    return list(zip(numbers[::2], numbers[1::2]))


def box_of(path: Element) -> Box:
    across, down = zip(*points_of(path))
    return Box(min(across), min(down), max(across), max(down))


def groups_of(parent: Element, kind: str) -> list[Element]:
    return [group for group in parent.iter(SVG + "g") if group.get("class") == kind]


def paths_of(group: Element) -> list[Element]:
    return group.findall(SVG + "path")
