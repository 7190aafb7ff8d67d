// The frame of the page: its heading, its tabs, and the view that the state asks for.
import { button, copyButton, element, refill } from "./dom";
import { stopAll } from "./engine";
import { lightTerms } from "./map";
import { Nim } from "./nim";
import { Practise } from "./practise";
import { Simplify } from "./simplify";
import { link, state, type State, update, watch } from "./state";
import { Toy } from "./toy";
import type { View } from "./view";
import { say } from "./words";

const VIEWS: Record<State["view"], new () => View> = {
  simplify: Simplify,
  practise: Practise,
  trio: Toy,
  nim: Nim,
};

function masthead(): HTMLElement {
  const tabs = (Object.keys(VIEWS) as State["view"][]).map((view) =>
    button(say(view), () => update({ view }), {
      "aria-current": view === state.view ? "page" : "false",
      "data-key": view,
    }),
  );
  const other = state.lang === "en" ? "fr" : "en";
  return element(
    "header",
    { class: "masthead" },
    element("h1", {}, "minterm", element("small", {}, say("tagline"))),
    element("nav", { "aria-label": say("views") }, ...tabs),
    element(
      "div",
      { class: "actions" },
      copyButton("copyLink", link),
      button(say("otherLanguage"), () => update({ lang: other }), {
        lang: other,
        "data-key": "language",
      }),
    ),
  );
}

function build(): View {
  const view = new VIEWS[state.view]();
  const progress = element("div", { id: "progress" }, say("working"), button(say("stop"), stopAll));
  document.documentElement.lang = state.lang;
  refill(document.body, masthead(), element("main", {}, view.root, progress));
  return view;
}

let view = build();
view.refresh();
watch((changed) => {
  if ("view" in changed || "lang" in changed) {
    stopAll();
    view = build();
  }
  view.refresh();
});
document.addEventListener("pointerover", lightTerms);
document.addEventListener("focusin", lightTerms);
