// The JR01 with the trio program: three sliders, and four lamps lit by simulating the circuit.
import { firstRecord } from "./csv";
import { button, element, hint, picture, refill } from "./dom";
import { Lane } from "./engine";
import { Panel } from "./panel";
import { state, update } from "./state";
import type { View } from "./view";
import { say } from "./words";

const SLIDERS = ["A", "B", "C"] as const;
const LAMPS = ["V", "X", "Y", "Z"] as const;
const MOVES = ["001", "110", "010", "101", "011", "100", "111", "000"] as const;

const lane = new Lane();

function slider(name: string, place: number, code: string): HTMLElement {
  const isOn = code[place] === "1";
  const flipped = code.slice(0, place) + (isOn ? "0" : "1") + code.slice(place + 1);
  const attributes = {
    role: "switch",
    "aria-checked": String(isOn),
    "aria-label": say("slider", name),
    "data-key": name,
  };
  const knob = element("span", {}, isOn ? "1" : "0");
  return element(
    "div",
    { class: "slider" },
    name,
    button(knob, () => update({ sliders: flipped }), attributes),
  );
}

function lamp(name: string, isLit: boolean): HTMLElement {
  const label = say(isLit ? "lampOn" : "lampOff", name);
  return element(
    "div",
    { class: isLit ? "lamp on" : "lamp", role: "img", "aria-label": label },
    element("span"),
    name,
  );
}

export class Toy implements View {
  private readonly face = element("div", { class: "toy" });
  private readonly reply = element("p", { class: "reply", role: "status" });
  private readonly moves = element("div", { class: "moves" });
  private readonly plugboard = new Panel("plugboard", "jr01.svg");
  readonly root = element(
    "div",
    { class: "columns even" },
    element(
      "section",
      { class: "card" },
      element("header", {}, element("h2", {}, say("toy"))),
      hint("toyHint"),
      this.face,
      this.reply,
      element("h3", {}, say("moves")),
      this.moves,
    ),
    this.plugboard.root,
  );

  refresh(): void {
    const code = MOVES.find((move) => move === state.sliders) ?? MOVES[0];
    lane.start(async (run) => {
      const settings = SLIDERS.map((name, place) => `${name}=${code.charAt(place)}`);
      const values = firstRecord((await run(["sim", "@trio", ...settings, "--to", "csv"])).output);
      const lit = LAMPS.filter((name) => values.get(name) === "1");
      refill(
        this.face,
        element("div", { class: "lamps" }, ...LAMPS.map((name) => lamp(name, lit.includes(name)))),
        element(
          "div",
          { class: "sliders" },
          ...SLIDERS.map((name, place) => slider(name, place, code)),
        ),
      );
      this.reply.textContent = lit.map((name) => say(`reply${name}`)).join(" ");
      const moves = MOVES.map((move) => {
        const label = element("span", {}, element("code", {}, move), say(`move${move}`));
        return button(label, () => update({ sliders: move }), {
          "aria-pressed": String(move === code),
          "data-key": move,
        });
      });
      refill(this.moves, ...moves);
      this.plugboard.show(await run(["draw", "@trio", "--as", "jr01"]), (svg) => [
        picture(svg, say("plugboard")),
      ]);
    });
  }
}
