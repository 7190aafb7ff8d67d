// Practice: the student draws groups or types an answer, and `grade` replies.
import { firstRecord, writeCsv } from "./csv";
import { button, chooser, element, hint, refill, refusal, row } from "./dom";
import { Lane } from "./engine";
import { Forms } from "./forms";
import { interactiveMap } from "./map";
import { SOURCE } from "./protocol";
import { state, update } from "./state";
import { Table } from "./table";
import { OutputChooser, teachingFlags, type View } from "./view";
import { say, type Word } from "./words";

const lane = new Lane();
const marker = new Lane();

function randomExercise(variables: number): string {
  const draws = Array.from({ length: 2 ** variables }, () => Math.random());
  const rows = (low: number, high: number): string =>
    draws.flatMap((draw, place) => (draw >= low && draw < high ? [place] : [])).join(",");
  return `F(${Array.from("ABCDEF".slice(0, variables)).join(",")}) = m(${rows(0, 0.45)}) + d(${rows(0.45, 0.55)})`;
}

export class Practise implements View {
  private readonly outputs = new OutputChooser();
  private readonly map = element("div", { class: "body", id: "exercise" });
  private readonly answer = element("input", {
    id: "answer",
    spellcheck: "false",
    autocomplete: "off",
    autocapitalize: "off",
  });
  private readonly feedback = element("div", { id: "feedback", role: "status" });
  private readonly chosen = new Set<number>();
  private table = new Table("");
  readonly root: HTMLElement;

  constructor() {
    this.answer.addEventListener("input", () => update({ answer: this.answer.value }, "typing"));
    const form = element(
      "form",
      {},
      element("label", { for: "answer" }, say("answer")),
      row(
        this.answer,
        element("button", { class: "primary" }, say("check")),
        button(say("clear"), () => update({ answer: "" })),
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
    const fresh = [3, 4, 5].map((variables) =>
      button(say("fresh", variables), () =>
        update({ source: randomExercise(variables), output: "", answer: "" }),
      ),
    );
    this.root = element(
      "section",
      { class: "card narrow" },
      element(
        "header",
        {},
        element("h2", {}, say("exercise")),
        this.outputs.root,
        chooser("form", "form", ["sop", "pos"]),
      ),
      hint("exerciseHint"),
      this.map,
      row(button(say("group"), () => this.addGroup(), { id: "group" })),
      form,
      this.feedback,
      row(...fresh),
    );
  }

  private get output(): string {
    return this.table.choose(state.output);
  }

  refresh(): void {
    if (this.answer.value !== state.answer) this.answer.value = state.answer;
    this.feedback.replaceChildren();
    lane.start(async (run) => {
      const files = { [SOURCE]: state.source };
      const csv = await run(["table", SOURCE, "--to", "csv"], files);
      this.table = new Table(csv.output);
      this.outputs.show(this.table.outputs, this.output);
      const draw = ["kmap", SOURCE, ...teachingFlags(this.output), "--to", "svg"];
      let map = csv.status === 0 ? await run([...draw, "--terms", state.answer], files) : csv;
      if (csv.status === 0 && map.status !== 0)
        map = await run([...draw, "--groups", "none"], files);
      this.chosen.clear();
      refill(this.map, map.status === 0 ? this.selectable(map.output) : refusal(map.errors));
    });
  }

  private selectable(svg: string): Element {
    const map = interactiveMap(svg, this.table, this.output, (place, cell) => {
      if (!this.chosen.delete(place)) this.chosen.add(place);
      cell.setAttribute("aria-pressed", String(this.chosen.has(place)));
    });
    map
      .querySelectorAll("[role=button]")
      .forEach((cell) => cell.setAttribute("aria-pressed", "false"));
    return map;
  }

  private tell(verdict: string, ...lines: HTMLElement[]): void {
    this.feedback.dataset["verdict"] = verdict;
    this.feedback.replaceChildren(...lines);
  }

  // The cells are a group exactly when they minimise to a single term.
  private addGroup(): void {
    if (this.chosen.size === 0) return this.tell("", element("p", {}, say("noCells")));
    marker.start(async (run) => {
      const isSum = state.form === "sop";
      const files = { [SOURCE]: this.table.marking(this.output, this.chosen, isSum) };
      const minimise = ["min", SOURCE, "--form", state.form];
      const { terms } = JSON.parse((await run([...minimise, "--to", "json"], files)).output) as {
        terms: number;
      };
      if (terms !== 1) return this.tell("wrong", element("p", {}, say("noGroup")));
      const term = new Forms((await run(minimise, files)).output).expressions[0] ?? "";
      const parts = [state.answer.trim(), term].filter((part) => part !== "");
      const bracketed = (part: string): string => (part.includes("(") ? part : `(${part})`);
      update({ answer: isSum ? parts.join(" + ") : parts.map(bracketed).join("") });
    });
  }

  private check(): void {
    marker.start(async (run) => {
      const answers = writeCsv([
        ["name", "answer"],
        ["student", state.answer],
      ]);
      const words = ["grade", SOURCE, "answers.csv", ...teachingFlags(this.output), "--to", "csv"];
      const marked = await run(words, { [SOURCE]: state.source, "answers.csv": answers });
      const record = firstRecord(marked.output);
      const verdict = record.get("verdict") ?? "unreadable";
      const title = element("strong", {}, say(`verdict${verdict}` as Word));
      this.tell(verdict, title, element("p", {}, record.get("feedback") ?? marked.errors));
    });
  }
}
