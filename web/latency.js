// The time from a click on a cell of a random six-variable map until the new map is painted.
import { launch, open, settled } from "./browser.js";

const CLICKS = 60;
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

function clickAndWait(row) {
  return new Promise((resolve) => {
    const started = performance.now();
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
    });
    observer.observe(document.querySelector("#map .body"), { childList: true });
    document.querySelector(`.map [data-row="${row}"]`).dispatchEvent(new Event("click"));
  });
}

const ones = [...Array(64).keys()].filter(() => random() < 0.5);
const browser = await launch();
const { page } = await open(browser, { source: `Y(A,B,C,D,E,F) = m(${ones})` });
const times = [];
for (let click = 0; click < CLICKS; click++) {
  times.push(await page.evaluate(clickAndWait, Math.floor(random() * 64)));
  await settled(page);
}
await browser.close();
console.log(JSON.stringify(times.sort((first, second) => first - second)));
