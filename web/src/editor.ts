import { button, type Child, element, hint, row } from "./dom";
import { Lane } from "./engine";
import { SOURCE } from "./protocol";
import { state, update } from "./state";
import { say, type Word } from "./words";

const LARGEST_FILE = 1 << 20;

const EXAMPLES: [Word, string][] = [
  ["corners", "F(A,B,C,D) = m(0,2,5,7,8,10,14,15) + d(13)"],
  ["cyclic", "F(A,B,C) = m(0,1,3,4,6,7)"],
  ["adder", "input A, B, Cin\nS = A ^ B ^ Cin\nCout = A B + Cin (A ^ B)"],
  ["glitch", "F = AB + A'C"],
  ["trio", "V = A'B'C + ABC' + AB'C + AB'C'\nX = A'BC' + A'BC\nY = ABC\nZ = A'B'C'"],
  [
    "six",
    "Y(A,B,C,D,E,F) = m(0,2,8,10,13,15,21,23,29,31,32,34,40,42,48-51,53,55,61,63) + d(45,47)",
  ],
];

// The place of the first error, and the tildes of its caret line.
const ERROR_PLACE = new RegExp(
  `^${SOURCE}:(\\d+):(\\d+): error: .*(?:\\n.*\\n *\\| *\\^(~*))?`,
  "m",
);

const lane = new Lane();

/** The text box. Behind it lies an invisible copy of the text, in which an error is underlined. */
export class Editor {
  readonly root: HTMLElement;
  private readonly box = element("textarea", {
    id: "text",
    rows: "4",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-describedby": "messages",
  });
  private readonly backdrop = element("div", { class: "backdrop", "aria-hidden": "true" });
  private readonly messages = element("pre", { id: "messages", role: "status" });

  constructor(...controls: Child[]) {
    this.box.addEventListener("input", () =>
      update({ source: this.box.value, solution: "1", answer: "" }, "typing"),
    );
    this.box.addEventListener("scroll", () =>
      this.backdrop.scrollTo(this.box.scrollLeft, this.box.scrollTop),
    );
    const title = element("h2", {}, element("label", { for: "text" }, say("source")));
    this.root = element(
      "section",
      { class: "card", id: "source" },
      element(
        "header",
        {},
        title,
        element("div", { class: "actions" }, this.examples(), ...this.opener()),
      ),
      hint("sourceHint"),
      element("div", { class: "editor" }, this.backdrop, this.box),
      this.messages,
      row(...controls),
    );
  }

  refresh(): void {
    if (this.box.value !== state.source) this.box.value = state.source;
    this.root.classList.toggle("one-line", !state.source.trim().includes("\n"));
  }

  /** Shows what a command printed on standard error. */
  report(errors: string): void {
    this.messages.textContent = errors.replaceAll(new RegExp(`^${SOURCE}:`, "gm"), "");
    this.box.setAttribute("aria-invalid", String(/^(\S+ )?error: /m.test(errors)));
    const [, line, column, tildes = ""] = ERROR_PLACE.exec(errors) ?? [];
    if (line === undefined) {
      this.backdrop.replaceChildren();
      return;
    }
    const lines = this.box.value.split("\n");
    const before = lines.slice(0, Number(line) - 1).map((text) => text + "\n");
    const characters = Array.from(lines[Number(line) - 1] ?? "");
    const start = Number(column) - 1;
    const marked = characters.slice(start, start + 1 + tildes.length).join("") || " ";
    const lead = before.join("") + characters.slice(0, start).join("");
    this.backdrop.replaceChildren(
      lead,
      element("mark", {}, marked),
      "\n".repeat(lines.length) + " ".repeat(200),
    );
  }

  private examples(): HTMLElement {
    const options = EXAMPLES.map(([name, text]) => new Option(say(name), text));
    const list = element(
      "select",
      { "aria-label": say("examples") },
      new Option(say("examples"), ""),
      ...options,
    );
    list.addEventListener("change", () => {
      update({ source: list.value, output: "", solution: "1", answer: "" });
      list.value = "";
    });
    return list;
  }

  private opener(): HTMLElement[] {
    const input = element("input", { type: "file", hidden: "" });
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      if (file !== undefined) this.open(file);
      input.value = "";
    });
    return [button(say("open"), () => input.click()), input];
  }

  // A file that is not UTF-8 is left to the program, which knows the other encodings.
  private open(file: File): void {
    if (file.size > LARGEST_FILE) {
      this.report(say("tooLarge"));
      return;
    }
    lane.start(async (run) => {
      const bytes = new Uint8Array(await file.arrayBuffer());
      let source = new TextDecoder().decode(bytes);
      if (source.includes("\uFFFD") || source.includes("\0")) {
        const table = await run(["table", "--", file.name], { [file.name]: bytes });
        if (table.status !== 0) return this.report(table.errors);
        source = table.output;
      }
      update({ source: source.replace(/\r\n?/g, "\n"), output: "", solution: "1", answer: "" });
    });
  }
}
