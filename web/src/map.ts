// Makes the cells of a drawn Karnaugh map into buttons.
import { picture } from "./dom";
import type { Table } from "./table";
import { say } from "./words";

const DIRECTIONS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function neighbour(
  cells: SVGElement[],
  from: SVGElement,
  [x, y]: [number, number],
): SVGElement | undefined {
  const origin = from.getBoundingClientRect();
  const offsets = cells.map((cell) => {
    const box = cell.getBoundingClientRect();
    const [right, down] = [box.x - origin.x, box.y - origin.y];
    return { cell, ahead: right * x + down * y, aside: Math.abs(right * y + down * x) };
  });
  const inLine = offsets.filter(({ ahead, aside }) => ahead > 1 && aside < origin.height / 2);
  return inLine.sort((first, second) => first.ahead - second.ahead)[0]?.cell;
}

export function interactiveMap(
  svg: string,
  table: Table,
  output: string,
  onPress: (row: number, cell: SVGElement) => void,
): Element {
  const map = picture(svg, say("map"));
  const cells = [...map.querySelectorAll<SVGElement>("[data-row]")];
  // In a circuit of many inputs a map leaves some out, and its cells are then not the table's rows.
  if (cells.length !== 2 ** table.inputs.length) return map;
  map.setAttribute("role", "group");
  map.classList.add("map");
  map.classList.toggle("layered", table.inputs.length > 4);
  for (const cell of cells) {
    const row = Number(cell.dataset["row"]);
    cell.dataset["key"] = String(row);
    cell.tabIndex = row === 0 ? 0 : -1; // one stop for Tab; the arrows do the rest
    cell.setAttribute("role", "button");
    cell.setAttribute("aria-label", table.describe(output, row));
    cell.addEventListener("click", () => onPress(row, cell));
    cell.addEventListener("keydown", (event) => {
      const direction = DIRECTIONS[event.key];
      if (direction !== undefined) neighbour(cells, cell, direction)?.focus();
      else if (event.key === "Enter" || event.key === " ") onPress(row, cell);
      else return;
      event.preventDefault();
    });
  }
  return map;
}

/** Pointing at a term, or focusing it, lights everything on the page that has the same data-term. */
export function lightTerms(event: Event): void {
  const term = (event.target as Element).closest("[data-term]")?.getAttribute("data-term");
  document.body.classList.toggle("pointing", term !== undefined);
  for (const part of document.querySelectorAll("[data-term]")) {
    part.classList.toggle("lit", part.getAttribute("data-term") === term);
  }
}
