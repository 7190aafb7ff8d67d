// Building elements. Strings only ever become text nodes or attribute values.
import { type Choices, state, update } from "./state";
import { say, type Word } from "./words";

export type Child = Node | string;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(
  label: Child,
  action: () => void,
  attributes: Record<string, string> = {},
): HTMLButtonElement {
  const made = element("button", { type: "button", ...attributes }, label);
  made.addEventListener("click", action);
  return made;
}

export function row(...children: Child[]): HTMLElement {
  return element("div", { class: "row" }, ...children);
}

export function hint(word: Word): HTMLElement {
  return element("p", { class: "hint" }, say(word));
}

/** Why a command gave no result, without its notes or its advice on flags. */
export function refusal(errors: string): HTMLElement {
  const reason = errors.replace(/^(note: | *hint: .*--\w).*\n/gm, "");
  return element("pre", { class: "refusal", lang: "en" }, reason);
}

/** A labelled list that sets one of the state's choices. */
export function chooser<Key extends keyof Choices>(
  key: Key,
  label: Word,
  values: (Choices[Key] & Word)[],
): HTMLElement {
  const list = element("select", {}, ...values.map((value) => new Option(say(value), value)));
  list.value = state[key];
  list.addEventListener("change", () => update({ [key]: list.value }));
  return element("label", {}, say(label), list);
}

/** Replaces the content, and gives the keyboard focus back to the element with the same data-key. */
export function refill(parent: Element, ...children: Child[]): void {
  const key = parent.contains(document.activeElement)
    ? document.activeElement?.getAttribute("data-key")
    : null;
  parent.replaceChildren(...children);
  if (key)
    parent
      .querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)
      ?.focus({ preventScroll: true });
}

export function copyButton(label: Word, text: () => string): HTMLButtonElement {
  const made = button(say(label), () => {
    void navigator.clipboard.writeText(text()).then(() => {
      made.textContent = say("copied");
      setTimeout(() => (made.textContent = say(label)), 1200);
    });
  });
  return made;
}

/** A picture that the program drew; it has already escaped the user's names. */
export function picture(svg: string, label: string): Element {
  const root = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  root.setAttribute("role", "img");
  root.setAttribute("aria-label", label);
  return root;
}

/** A picture that scrolls sideways sooner than shrink past reading. */
export function widePicture(svg: string, label: string): Element {
  const root = picture(svg, label);
  const width = root.getAttribute("width") ?? "0";
  (root as SVGElement).style.minWidth = `calc(${width}px * var(--least-scale))`;
  return root;
}

/** Resolves once the browser has drawn what is now on the page. */
export function painted(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
