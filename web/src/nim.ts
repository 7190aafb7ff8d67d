// Nim against @nim_player. The page only draws the heaps; every reply is a run of the circuit.
import { firstRecord } from "./csv";
import { button, chooser, element, hint, refill, row } from "./dom";
import { Lane, type Run } from "./engine";
import { state, update } from "./state";
import type { View } from "./view";
import { say } from "./words";

const CLASSIC = "1,3,5,7";
const HEAP_BITS = 3;
const THINKING_MILLISECONDS = 450;

const lane = new Lane();

function heapsNow(): number[] {
  return (/^[0-7](,[0-7]){3}$/.test(state.heaps) ? state.heaps : CLASSIC).split(",").map(Number);
}

async function consult(run: Run, heaps: number[]): Promise<Map<string, string>> {
  const rules = `MISERE=${state.rules === "misere" ? "1" : "0"}`;
  return firstRecord(
    (await run(["sim", "@nim_player", "-p", rules, `heaps=${heaps.join(",")}`, "--to", "csv"]))
      .output,
  );
}

function binary(value: number): HTMLElement {
  return element("code", {}, value.toString(2).padStart(HEAP_BITS, "0"));
}

export class Nim implements View {
  private readonly board = element("div", { class: "heaps" });
  private readonly sum = element("p", { class: "sum" });
  private readonly status = element("p", { class: "reply", role: "status" });
  private news = ""; // of the move that led to the next position drawn
  readonly root = element(
    "section",
    { class: "card narrow" },
    element(
      "header",
      {},
      element("h2", {}, say("nimTitle")),
      chooser("rules", "rules", ["normal", "misere"]),
    ),
    hint("nimHint"),
    this.board,
    this.sum,
    this.status,
    row(
      button(say("newGame"), () => update({ heaps: CLASSIC }), { class: "primary" }),
      button(say("randomGame"), () =>
        update({
          heaps: heapsNow()
            .map(() => 1 + Math.floor(Math.random() * 7))
            .join(","),
        }),
      ),
      button(say("machineFirst"), () => this.reply(heapsNow())),
    ),
  );

  refresh(): void {
    const heaps = heapsNow();
    this.draw(heaps, true);
    this.status.textContent = this.news || (heaps.some(Boolean) ? say("yourTurn") : "");
    this.news = "";
    lane.start(async (run) => {
      this.sum.replaceChildren(
        say("nimSum"),
        binary(Number((await consult(run, heaps)).get("grundy"))),
      );
    });
  }

  private draw(heaps: number[], isPlayable: boolean): void {
    const hadFocus = this.board.contains(document.activeElement);
    const rows = heaps.map((size, heap) => {
      const matches = Array.from({ length: size }, (_, left) => {
        const attributes = {
          class: "match",
          "aria-label": say("take", size - left, heap + 1),
          "aria-disabled": String(!isPlayable),
        };
        return button("", () => isPlayable && this.play(heaps.with(heap, left)), attributes);
      });
      return element(
        "div",
        { class: "heap" },
        element("span", {}, say("heap", heap + 1)),
        element("div", {}, ...matches),
        binary(size),
      );
    });
    refill(this.board, ...rows);
    if (hadFocus) this.board.querySelector("button")?.focus({ preventScroll: true });
  }

  private play(heaps: number[]): void {
    if (heaps.some(Boolean)) return this.reply(heaps);
    this.news = say(state.rules === "misere" ? "youLose" : "youWin");
    update({ heaps: heaps.join(",") });
  }

  private reply(heaps: number[]): void {
    if (!heaps.some(Boolean)) return;
    this.draw(heaps, false);
    lane.start(async (run) => {
      await new Promise((resolve) => setTimeout(resolve, THINKING_MILLISECONDS));
      const move = await consult(run, heaps);
      const [heap, leave] = [Number(move.get("heap")), Number(move.get("leave"))];
      const after = heaps.with(heap, leave);
      const ending = state.rules === "misere" ? "youWin" : "youLose";
      const taken = say("machineTook", (heaps[heap] ?? 0) - leave, heap + 1);
      this.news = `${taken} ${say(after.some(Boolean) ? "yourTurn" : ending)}`;
      update({ heaps: after.join(",") });
    });
  }
}
