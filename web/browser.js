// Opens the built page for the tests and the benchmark.
import { existsSync } from "node:fs";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));
export const PAGE = `${ROOT}/build/web`;

export function launch() {
  const onPath = process.env.PATH.split(":").map((folder) => `${folder}/chromium`);
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync) ?? "chromium";
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

export async function settled(page) {
  await page.waitForSelector("body:not(.busy) main");
}

// `faults` gathers script errors, and any request that is not for a file of the page.
export async function open(browser, fields, options = {}) {
  const page = await (await browser.newContext({ locale: "en", ...options })).newPage();
  const faults = [];
  page.setDefaultTimeout(20000);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on(
    "request",
    (request) => /^(file|blob|data):/.test(request.url()) || faults.push(request.url()),
  );
  const fragment = typeof fields === "string" ? fields : `#${new URLSearchParams(fields)}`;
  await page.goto(pathToFileURL(`${PAGE}/index.html`).href + fragment);
  await settled(page);
  return { page, faults };
}
