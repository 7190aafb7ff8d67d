// The main page: a function, and everything that follows from it.
import { Details } from "./details";
import { chooser, element, painted } from "./dom";
import { Editor } from "./editor";
import { Lane, type Run } from "./engine";
import { Forms } from "./forms";
import { interactiveMap } from "./map";
import { Panel } from "./panel";
import { LIMIT_REACHED, type Result, SOURCE } from "./protocol";
import { state, update } from "./state";
import { Table } from "./table";
import { only, OutputChooser, teachingFlags, type View } from "./view";

const lane = new Lane();

function drawMap(run: Run, source: string, output: string, solution: string): Promise<Result> {
  const words = ["kmap", SOURCE, ...teachingFlags(output), "--solution", solution, "--to", "svg"];
  return run(words, { [SOURCE]: source });
}

export class Simplify implements View {
  private readonly outputs = new OutputChooser();
  private readonly editor = new Editor(this.outputs.root, chooser("form", "form", ["sop", "pos"]));
  private readonly table = new Panel("table", "table.csv");
  private readonly map = new Panel("map", "map.svg");
  private readonly forms = new Panel("forms", "minimal.logic");
  private readonly details = new Details();
  // The table that the cells on the screen stand for, with any clicks not yet drawn.
  private shown = new Table("");
  readonly root = element(
    "div",
    { class: "columns" },
    element("div", {}, this.editor.root, this.table.root, this.details.verilog.root),
    element(
      "div",
      {},
      this.map.root,
      this.forms.root,
      this.details.schematic.root,
      this.details.waveform.root,
      this.details.steps.root,
    ),
  );

  refresh(): void {
    this.editor.refresh();
    [this.table, this.map, this.forms].forEach((panel) => panel.expire());
    this.details.expire();
    lane.start(async (run) => {
      const csv = await run(["table", SOURCE, "--to", "csv"], { [SOURCE]: state.source });
      this.editor.report(csv.errors);
      if (csv.status === 0 || csv.status === LIMIT_REACHED) await this.showResults(run, csv);
    });
  }

  private async showResults(run: Run, csv: Result): Promise<void> {
    const files = { [SOURCE]: state.source };
    const table = new Table(csv.output);
    const minimise = ["min", SOURCE, "--form", state.form];
    const outputs = csv.status === 0 ? table.outputs : await this.outputNames(run, minimise);
    const output = outputs.includes(state.output) ? state.output : (outputs[0] ?? "");
    let map = await drawMap(run, state.source, output, state.solution);
    const chosen = map.status === 0 ? Number(state.solution) - 1 : 0;
    if (map.status !== 0) map = await drawMap(run, state.source, output, "1");
    this.shown = table;
    this.outputs.show(outputs, output);
    this.showMap(map, output);

    const text = await run([...minimise, ...only(output), "--all"], files);
    const json = await run([...minimise, ...only(output), "--all", "--to", "json"], files);
    const forms = new Forms(text.output);
    const place = chosen < forms.expressions.length ? chosen : 0;
    this.table.show(csv, () => table.render((name, row) => this.toggle(name, row)));
    this.forms.show(text, () => forms.render(json.output, state.form === "pos", place));
    if (text.status === 0) this.details.refresh(output, forms.source(place));
  }

  private showMap(map: Result, output: string): void {
    this.map.showIfNew(map, (svg) => [
      interactiveMap(svg, this.shown, output, (row) => this.toggle(output, row)),
    ]);
  }

  // For a function too wide to have a table.
  private async outputNames(run: Run, minimise: string[]): Promise<string[]> {
    const json = await run([...minimise, "--effort", "1", "--to", "json"], {
      [SOURCE]: state.source,
    });
    if (json.output === "") return [];
    return (JSON.parse(json.output) as { outputs: { name: string }[] }).outputs.map(
      ({ name }) => name,
    );
  }

  // The map is drawn first, since the eye is on it. Then the text becomes the changed table; the
  // browser's Back button restores what was typed.
  private toggle(output: string, row: number): void {
    const csv = this.shown.toggle(output, row);
    this.details.expire();
    lane.start(async (run) => {
      this.showMap(await drawMap(run, csv, output, "1"), output);
      await painted();
      const text = await run(["table", SOURCE], { [SOURCE]: csv });
      update({ source: text.status === 0 ? text.output : csv, output, solution: "1", answer: "" });
    });
  }
}
