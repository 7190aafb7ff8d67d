// Runs commands of the C program. The first message is its compiled module, and each later one a Job.
import type { Job, Result } from "./protocol";

interface Program {
  memory: WebAssembly.Memory;
  _initialize(): void;
  allocate(length: number): number;
  add_file(name: number, bytes: number, length: number): void;
  run(words: number, count: number): number;
}

const LIMIT_REACHED = 3;

function store(program: Program, content: string | Uint8Array): [address: number, length: number] {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  const address = program.allocate(bytes.length);
  new Uint8Array(program.memory.buffer).set(bytes, address);
  return [address, bytes.length];
}

// The C library mentions system calls, which only a failed assertion would reach.
const systemCalls = new Proxy(
  {},
  {
    get: (_, name) => (): never => {
      throw new Error(`internal error (${String(name)})`);
    },
  },
);

// A fresh instance for each command, so that no fault outlives it.
async function run(module: WebAssembly.Module, job: Job): Promise<Result> {
  const printed = new Map<string, string>();
  const read = (address: number, length: number): string =>
    new TextDecoder().decode(new Uint8Array(program.memory.buffer, address, length));
  const deliver = (name: number, nameLength: number, bytes: number, length: number): void => {
    const channel = read(name, nameLength);
    printed.set(channel, (printed.get(channel) ?? "") + read(bytes, length));
  };
  const imports = { page: { deliver }, wasi_snapshot_preview1: systemCalls };
  const program = (await WebAssembly.instantiate(module, imports)).exports as unknown as Program;
  try {
    program._initialize();
    for (const [name, content] of Object.entries(job.files)) {
      program.add_file(store(program, name)[0], ...store(program, content));
    }
    const words = job.words.map((word) => word.replaceAll("\0", "") + "\0").join("");
    const status = program.run(store(program, words)[0], job.words.length);
    return { status, output: printed.get("<stdout>") ?? "", errors: printed.get("<stderr>") ?? "" };
  } catch (fault) {
    const errors = printed.get("<stderr>") ?? "";
    return { status: LIMIT_REACHED, output: "", errors: errors || `error: ${String(fault)}` };
  }
}

self.onmessage = (first: MessageEvent<WebAssembly.Module>): void => {
  self.onmessage = (message: MessageEvent<Job>): void => {
    void run(first.data, message.data).then((result) => self.postMessage(result));
  };
};
