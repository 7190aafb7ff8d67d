"""Checks that each loop of the maps in an SVG surrounds exactly the cells of its term.

It also checks that cells side by side differ in one input, and prints each map's terms.
"""

import sys
from xml.etree import ElementTree

from svg_shapes import box_of, groups_of, paths_of


def term_has_row(term: str, row: int) -> bool:
    return all(want in ("-", bit) for want, bit in zip(term, format(row, f"0{len(term)}b")))


def check_map(figure: ElementTree.Element) -> list[str]:
    cells = {
        int(cell.attrib["data-row"]): box_of(paths_of(cell)[0])
        for cell in groups_of(figure, "cell")
    }
    for row, box in cells.items():
        for other, beside in cells.items():
            if (beside.left, beside.top) in ((box.right, box.top), (box.left, box.bottom)):
                assert (row ^ other).bit_count() == 1, f"cells {row} and {other} touch"
    terms = []
    for group in groups_of(figure, "group"):
        term = group.attrib["data-term"]
        loops = [box_of(path) for path in paths_of(group)]
        inside = {row for row, box in cells.items() if any(x.holds(box.centre()) for x in loops)}
        assert sorted(cells) == list(range(2 ** len(term)))
        assert inside == {row for row in cells if term_has_row(term, row)}, f"{term}: {inside}"
        terms.append(term)
    return sorted(terms)


for picture in groups_of(ElementTree.parse(sys.stdin).getroot(), "map"):
    print(picture.attrib["data-output"], *check_map(picture))
