// Usage: build MODULE.wasm FOLDER
// Bundles the page, with the worker and the compressed module inside its one script.
import { buildSync } from "esbuild";
import { copyFileSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const [module = "", folder = ""] = process.argv.slice(2);
const common = { bundle: true, minify: true, target: "es2022" };
const worker = buildSync({ ...common, entryPoints: ["web/src/worker.ts"], write: false });

buildSync({
  ...common,
  entryPoints: ["web/src/main.ts"],
  outfile: `${folder}/minterm.js`,
  define: {
    PACKED_MODULE: JSON.stringify(gzipSync(readFileSync(module), { level: 9 }).toString("base64")),
    WORKER_SOURCE: JSON.stringify(worker.outputFiles[0]?.text),
  },
});
copyFileSync("web/index.html", `${folder}/index.html`);
copyFileSync("web/style.css", `${folder}/style.css`);
