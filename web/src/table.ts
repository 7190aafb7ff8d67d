import { parseCsv, writeCsv } from "./csv";
import { button, element, hint } from "./dom";
import { say } from "./words";

const MOST_ROWS_SHOWN = 256;
const NEXT_VALUE: Record<string, string> = { "0": "1", "1": "x", x: "0" };

/** A truth table as `table --to csv` writes it: inputs, an empty column, then outputs. */
export class Table {
  readonly inputs: string[];
  readonly outputs: string[];
  private readonly header: string[];
  private readonly rows: string[][];

  constructor(csv: string) {
    [this.header = [], ...this.rows] = parseCsv(csv);
    this.inputs = this.header.slice(0, this.header.indexOf(""));
    this.outputs = this.header.slice(this.inputs.length + 1);
  }

  /** The output of that name, or else the first. */
  choose(output: string): string {
    return this.outputs.includes(output) ? output : (this.outputs[0] ?? "");
  }

  /** For a screen reader: "F at A=0 B=1: 1". */
  describe(output: string, row: number): string {
    const cells = this.rows[row] ?? [];
    const place = this.inputs.map((name, column) => `${name}=${cells[column] ?? ""}`).join(" ");
    return say("cell", output, place, cells[this.column(output)] ?? "");
  }

  /** Moves a cell on to its next value, and gives the whole table. */
  toggle(output: string, row: number): string {
    const cells = this.rows[row] ?? [];
    cells[this.column(output)] = NEXT_VALUE[cells[this.column(output)] ?? ""] ?? "0";
    return writeCsv([this.header, ...this.rows]);
  }

  /** A table over the same inputs, in which `output` has `value` on just those rows. */
  marking(output: string, marked: Set<number>, value: boolean): string {
    const start = (cells: string[]): string[] => cells.slice(0, this.inputs.length + 1);
    const rows = this.rows.map((cells, row) => [
      ...start(cells),
      marked.has(row) === value ? "1" : "0",
    ]);
    return writeCsv([[...start(this.header), output], ...rows]);
  }

  render(onToggle: (output: string, row: number) => void): HTMLElement[] {
    if (this.rows.length > MOST_ROWS_SHOWN) return [hint("tableLong")];
    const titles = [...this.inputs, ...this.outputs].map((name) =>
      element("th", { scope: "col" }, name),
    );
    const rows = this.rows.map((cells, row) => {
      const inputs = this.inputs.map((_, column) => element("td", {}, cells[column] ?? ""));
      const outputs = this.outputs.map((output) => {
        const value = cells[this.column(output)] ?? "";
        const attributes = {
          "aria-label": this.describe(output, row),
          "data-key": `${String(row)} ${output}`,
          "data-value": value,
        };
        return element(
          "td",
          { class: "result" },
          button(value, () => onToggle(output, row), attributes),
        );
      });
      return element("tr", {}, ...inputs, ...outputs);
    });
    const head = element("thead", {}, element("tr", {}, ...titles));
    return [
      hint("tableHint"),
      element("table", { class: "truth" }, head, element("tbody", {}, ...rows)),
    ];
  }

  private column(output: string): number {
    return this.header.lastIndexOf(output);
  }
}
