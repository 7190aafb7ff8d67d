// The C program, run in workers so that the page stays alive and long work can be stopped. A page
// opened from disk can fetch nothing, so the build puts the module and the worker in as strings.
import type { Job, Result } from "./protocol";

declare const PACKED_MODULE: string; // gzip, then base64
declare const WORKER_SOURCE: string;

/** Runs one command. It throws Stopped once its task has been replaced or stopped. */
export type Run = (words: string[], files?: Job["files"]) => Promise<Result>;

class Stopped extends Error {}

// A command that has run this long is not waited for; a new worker is quicker.
const PATIENCE_MILLISECONDS = 15;

async function compile(): Promise<WebAssembly.Module> {
  const packed = Uint8Array.from(atob(PACKED_MODULE), (digit) => digit.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

const compiled = compile();
const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
const lanes: Lane[] = [];

/** One task at a time, each a series of commands. Starting a task ends the one before it. */
export class Lane {
  private worker: Worker | undefined;
  private task: object | undefined;
  private answer: Promise<unknown> = Promise.resolve();
  private abandon: (() => void) | undefined;

  constructor() {
    lanes.push(this);
  }

  get isBusy(): boolean {
    return this.task !== undefined;
  }

  start(work: (run: Run) => Promise<void>): void {
    const task = {};
    this.task = task;
    announce();
    work((words, files = {}) => this.run(task, { words, files }))
      .catch((fault: unknown) => {
        if (!(fault instanceof Stopped)) reportError(fault);
      })
      .finally(() => {
        if (this.task === task) this.task = undefined;
        announce();
      });
  }

  stop(): void {
    this.task = undefined;
    this.abandon?.();
    announce();
  }

  private async run(task: object, job: Job): Promise<Result> {
    const module = await compiled;
    const abandon = this.abandon;
    const timer = setTimeout(() => abandon?.(), PATIENCE_MILLISECONDS);
    await this.answer;
    clearTimeout(timer);
    if (this.task !== task) throw new Stopped();
    const answer = this.send(module, job);
    this.answer = answer;
    const result = await answer;
    if (result === undefined || this.task !== task) throw new Stopped();
    return result;
  }

  private send(module: WebAssembly.Module, job: Job): Promise<Result | undefined> {
    if (this.worker === undefined) {
      this.worker = new Worker(workerAddress);
      this.worker.postMessage(module);
    }
    const worker = this.worker;
    return new Promise((resolve) => {
      const finish = (result?: Result): void => {
        this.abandon = undefined;
        resolve(result);
      };
      this.abandon = (): void => {
        worker.terminate();
        this.worker = undefined;
        finish();
      };
      worker.onmessage = (message: MessageEvent<Result>): void => finish(message.data);
      worker.postMessage(job);
    });
  }
}

function announce(): void {
  document.body.classList.toggle(
    "busy",
    lanes.some((lane) => lane.isBusy),
  );
}

export function stopAll(): void {
  lanes.forEach((lane) => lane.stop());
}
