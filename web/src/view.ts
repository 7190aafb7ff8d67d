import { element } from "./dom";
import { state, update } from "./state";
import { say } from "./words";

/** One page of the site. It is built once for a language, and refreshed when the state changes. */
export interface View {
  root: HTMLElement;
  refresh(): void;
}

/** The flags that every teaching command gets for one output. */
export function teachingFlags(output: string): string[] {
  return [...only(output), "--form", state.form, "--lang", state.lang];
}

export function only(output: string): string[] {
  return ["--only", output.includes(",") ? `"${output}"` : output];
}

/** The list of outputs, hidden while there is only one. */
export class OutputChooser {
  private readonly list = element("select");
  readonly root = element("label", { hidden: "" }, say("output"), this.list);

  constructor() {
    this.list.addEventListener("change", () =>
      update({ output: this.list.value, solution: "1", answer: "" }),
    );
  }

  show(outputs: string[], chosen: string): void {
    this.list.replaceChildren(
      ...outputs.map((name) => new Option(name, name, false, name === chosen)),
    );
    this.root.hidden = outputs.length < 2;
  }
}
