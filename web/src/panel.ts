import { button, type Child, copyButton, element, refill, refusal } from "./dom";
import type { Result } from "./protocol";
import { say, type Word } from "./words";

// Dimming repaints the whole card, which takes longer than most results do.
const GRACE_MILLISECONDS = 400;

/** A titled card that shows one result, which can be copied or downloaded. */
export class Panel {
  readonly root: HTMLElement;
  private readonly body: HTMLElement;
  private readonly actions: HTMLElement;
  private content = "";
  private dimming: ReturnType<typeof setTimeout> | undefined;

  constructor(title: Word, fileName: string, ...controls: Child[]) {
    this.body = element("div", {
      class: "body",
      tabindex: "0",
      role: "group",
      "aria-label": say(title),
    });
    this.actions = element(
      "div",
      { class: "actions", hidden: "" },
      copyButton("copy", () => this.content),
      button(say("download"), () => this.download(fileName)),
    );
    const heading = element("header", {}, element("h2", {}, say(title)), ...controls, this.actions);
    this.root = element("section", { class: "card", id: title }, heading, this.body);
  }

  /** Dims what is shown, unless the next result comes soon. */
  expire(): void {
    this.dimming ??= setTimeout(() => this.root.classList.add("stale"), GRACE_MILLISECONDS);
  }

  /** Shows what `render` makes of a command's output, or the reason why there is none. */
  show(result: Result, render: (output: string) => Child[]): void {
    this.content = result.output;
    this.actions.hidden = result.output === "";
    refill(this.body, ...(result.output === "" ? [refusal(result.errors)] : render(result.output)));
    this.undim();
  }

  /** Like `show`, but leaves the elements alone if the output is the same as before. */
  showIfNew(result: Result, render: (output: string) => Child[]): void {
    if (result.output !== "" && result.output === this.content) this.undim();
    else this.show(result, render);
  }

  private undim(): void {
    clearTimeout(this.dimming);
    this.dimming = undefined;
    this.root.classList.remove("stale");
  }

  private download(fileName: string): void {
    const address = URL.createObjectURL(new Blob([this.content]));
    element("a", { href: address, download: fileName }).click();
    URL.revokeObjectURL(address);
  }
}
