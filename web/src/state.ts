// Everything that the page shows follows from this state, which lives in the URL's fragment so that
// a link carries it. Links are kept for good: add keys, and never change what one means.

const CHOICES = {
  view: ["simplify", "practise", "trio", "nim"],
  lang: ["en", "fr"],
  form: ["sop", "pos"],
  method: ["kmap", "algebra", "qm"],
  build: ["minimal", "hazard-free", "written"],
  gates: ["gates", "nand", "nor"],
  rules: ["normal", "misere"],
} as const;

const TEXTS = {
  source: "F(A,B,C,D) = m(0,2,5,7,8,10,14,15) + d(13)",
  output: "",
  solution: "1",
  answer: "",
  sliders: "001",
  heaps: "1,3,5,7",
};

export type Choices = { -readonly [Key in keyof typeof CHOICES]: (typeof CHOICES)[Key][number] };
export type State = Choices & typeof TEXTS;

function read(): State {
  const given = new URLSearchParams(location.hash.slice(1));
  if (!given.has("lang") && navigator.language.startsWith("fr")) given.set("lang", "fr");
  const fields: Record<string, string> = {};
  for (const [key, usual] of Object.entries(TEXTS)) {
    fields[key] = given.get(key) ?? usual;
  }
  for (const [key, choices] of Object.entries(CHOICES)) {
    fields[key] = choices.find((choice) => choice === given.get(key)) ?? choices[0];
  }
  return fields as State;
}

export const state: State = read();

let listener: (changed: Partial<State>) => void = () => undefined;

export function watch(callback: typeof listener): void {
  listener = callback;
  addEventListener("hashchange", () => {
    Object.assign(state, read());
    listener(state);
  });
}

// The source and the language are always written, so that a link does not depend on the defaults.
function fragment(): string {
  const usual: Record<string, string> = { ...TEXTS, source: "\0" };
  for (const [key, choices] of Object.entries(CHOICES)) {
    usual[key] = key === "lang" ? "" : choices[0];
  }
  const fields = Object.entries(state).filter(([key, value]) => value !== usual[key]);
  return "#" + new URLSearchParams(fields).toString();
}

export function link(): string {
  return location.href.replace(/#.*/, "") + fragment();
}

/** A "step" can be undone with the browser's Back button; "typing" leaves no trail. */
export function update(changed: Partial<State>, kind: "step" | "typing" = "step"): void {
  Object.assign(state, changed);
  listener(changed);
  try {
    history[kind === "step" ? "pushState" : "replaceState"](null, "", fragment());
  } catch {
    // Browsers refuse very long or very frequent changes; the page works on without them.
  }
}
