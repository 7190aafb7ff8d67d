// The list of minimal forms: the text that `min` prints, with each term tied to its cube.
import { type Child, element } from "./dom";
import { update } from "./state";
import { say } from "./words";

interface Minimised {
  outputs: { solutions: string[][] }[];
}

const QUOTED_NAME = /"(?:[^"\\]|\\.)*"/.source;

function splitOutsideQuotes(text: string, separator: string): string[] {
  const parts = [""];
  for (const [piece, found] of text.matchAll(
    new RegExp(`${QUOTED_NAME}|(${separator})|[^]`, "g"),
  )) {
    parts.push(found === undefined ? (parts.pop() ?? "") + piece : "");
  }
  return parts;
}

/** What `min --all` says about one output. */
export class Forms {
  private readonly declarations: string[];
  private readonly remarks: string[];
  private readonly name: string;
  readonly expressions: string[];

  constructor(text: string) {
    const lines = text.trimEnd().split("\n");
    const isDeclaration = (line: string): boolean => /^(input|output) [^=]/.test(line);
    this.declarations = lines.filter(isDeclaration);
    this.remarks = lines.filter((line) => line.startsWith("#")).map((line) => line.slice(1).trim());
    const equation = lines
      .filter((line) => !isDeclaration(line) && !line.startsWith("#"))
      .join(" ");
    const uncommented = splitOutsideQuotes(equation, "#")[0] ?? "";
    [this.name = "", ...this.expressions] = splitOutsideQuotes(uncommented, "\\s+=\\s+").map(
      (part) => part.trim(),
    );
  }

  /** A source that holds just one of the forms. */
  source(place: number): string {
    return [...this.declarations, `${this.name} = ${this.expressions[place] ?? ""}`].join("\n");
  }

  render(json: string, isProduct: boolean, chosen: number): HTMLElement[] {
    const solutions = (JSON.parse(json) as Minimised).outputs[0]?.solutions ?? [];
    const items = this.expressions.map((expression, place) => {
      const label = say("showForm", place + 1);
      const radio = element("input", {
        type: "radio",
        name: "form",
        "aria-label": label,
        "data-key": String(place),
      });
      radio.checked = place === chosen;
      radio.addEventListener("change", () => update({ solution: String(place + 1) }));
      const terms = markTerms(expression, solutions[place] ?? [], isProduct);
      return element(
        "li",
        {},
        element("label", {}, radio, element("span", {}, `${this.name} = `, ...terms)),
      );
    });
    const remarks = this.remarks.map((remark) =>
      element("p", { class: "hint", lang: "en" }, remark),
    );
    return [element("ol", { class: "forms" }, ...items), ...remarks];
  }
}

function markTerms(expression: string, cubes: string[], isProduct: boolean): Child[] {
  const factor = new RegExp(`\\((?:${QUOTED_NAME}|[^)])*\\)|(?:${QUOTED_NAME}|[^\\s(])+`, "g");
  const pieces = isProduct
    ? (expression.match(factor) ?? [])
    : splitOutsideQuotes(expression, " \\+ ");
  const terms = cubes.length === 1 ? [expression] : pieces;
  if (terms.length !== cubes.length) return [expression];
  return terms.flatMap((term, place) => [
    place === 0 ? "" : isProduct ? " " : " + ",
    element("span", { class: "term", tabindex: "0", "data-term": cubes[place] ?? "" }, term),
  ]);
}
