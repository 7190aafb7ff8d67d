// The slower half of the Simplify page: steps, schematic, waveform and Verilog. It has a worker of
// its own, so that it never holds up the map.
import { chooser, element, widePicture } from "./dom";
import { Lane, type Run } from "./engine";
import { Panel } from "./panel";
import { type Job, LIMIT_REACHED, type Result, SOURCE } from "./protocol";
import { state } from "./state";
import { only, teachingFlags } from "./view";
import { say } from "./words";

const lane = new Lane();

// The body of a page that the program wrote, with the user's names already escaped.
function pageBody(html: string): Node[] {
  const body = new DOMParser().parseFromString(html, "text/html").body;
  body.querySelector("h1")?.remove();
  body.querySelectorAll("[data-term]").forEach((part) => part.removeAttribute("data-term"));
  body.querySelectorAll("[data-row]").forEach((part) => part.removeAttribute("data-row"));
  return [element("div", { class: "lesson" }, ...body.childNodes)];
}

export class Details {
  readonly steps = new Panel(
    "steps",
    "steps.html",
    chooser("method", "method", ["kmap", "algebra", "qm"]),
  );
  readonly schematic = new Panel(
    "schematic",
    "schematic.svg",
    chooser("build", "build", ["minimal", "hazard-free", "written"]),
    chooser("gates", "gateKind", ["gates", "nand", "nor"]),
  );
  readonly waveform = new Panel("waveform", "waveform.svg");
  readonly verilog = new Panel("verilog", "circuit.v");

  expire(): void {
    lane.start(() => Promise.resolve());
    [this.steps, this.schematic, this.waveform, this.verilog].forEach((panel) => panel.expire());
  }

  /** `minimal` is the source of the form that is shown on the map. */
  refresh(output: string, minimal: string): void {
    lane.start(async (run) => {
      const written = { [SOURCE]: state.source };
      const files =
        state.build === "written" ? written : { [SOURCE]: await this.built(run, output, minimal) };
      const circuit = [SOURCE, ...(state.build === "written" ? only(output) : [])];
      const schematic = await run(["draw", ...circuit, "--as", state.gates], files);
      this.schematic.show(schematic, (svg) => [widePicture(svg, say("schematic"))]);
      await this.showWaveform(run, circuit, files);
      const verilog = await run(["verilog", ...circuit, "--optimise", "none"], files);
      this.verilog.show(verilog, (text) => [element("pre", {}, text)]);
      this.steps.show(await this.explained(run, output), pageBody);
    });
  }

  // Quine and McCluskey's method takes over where a map would be too large.
  private async explained(run: Run, output: string): Promise<Result> {
    const words = ["explain", SOURCE, ...teachingFlags(output), "--to", "html", "--method"];
    const files = { [SOURCE]: state.source };
    const steps = await run([...words, state.method], files);
    const isTooLarge = steps.status === LIMIT_REACHED && state.method === "kmap";
    return isTooLarge ? run([...words, "qm"], files) : steps;
  }

  private async built(run: Run, output: string, minimal: string): Promise<string> {
    if (state.build === "minimal") return minimal;
    const words = ["min", SOURCE, ...only(output), "--form", state.form, "--hazard-free"];
    return (await run(words, { [SOURCE]: state.source })).output;
  }

  // The input changes that show the hazards, or that would without the cure.
  private async showWaveform(run: Run, circuit: string[], files: Job["files"]): Promise<void> {
    const report = await run(["hazards", ...circuit, "--lang", state.lang], files);
    const diagram = await run(["hazards", ...circuit, "--to", "svg"], files);
    this.waveform.show(diagram, (svg) => [
      element("pre", { tabindex: "0" }, report.output),
      widePicture(svg, say("waveform")),
    ]);
  }
}
