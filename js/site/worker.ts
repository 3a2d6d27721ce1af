// The worker: it downloads and starts Python, and then answers its page's calls.

import { DataFolder, type FileSystem } from "./data-folder";
import type { Call, News, Start } from "./messages";

interface Pyodide {
  FS: FileSystem;
  unpackArchive(archive: ArrayBuffer, format: string, options: { extractDir: string }): void;
  pyimport(module: string): unknown;
  runPython(code: string): (module: unknown, call: string) => string;
}

const [DATA, PACKAGES] = ["/data", "/packages"];
const FLUSH_MILLISECONDS = 1000;
// Through JSON, as in a notebook: Pyodide's own conversion would turn None into undefined.
const CALL = `
import json
def call(module, text):
    request = json.loads(text)
    return json.dumps(getattr(module, request["name"])(*request["values"]))
call`;

const tell = (news: News) => postMessage(news);
const beside = (path: string) => new URL(path, import.meta.url).href;

/** Pyodide neither reports its downloads nor gives up when one fails, so `fetch` is made to do both. */
function watchDownloads(bytes: number): void {
  const download = fetch;
  let received = 0;

  async function count(response: Response): Promise<void> {
    const reader = response.body?.getReader();
    for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) {
      received += piece.value.length;
      tell({ type: "loading", share: Math.min(received / bytes, 1) });
    }
  }

  globalThis.fetch = (...request) => {
    const response = download(...request);
    response
      .then((answer) => (answer.ok ? count(answer.clone()) : Promise.reject()))
      .catch(() => tell({ type: "no-download" }));
    return response;
  };
}

async function loadPython(): Promise<Pyodide> {
  const script = (name: string) =>
    import(beside(`../static/pyodide/${name}`)).catch(() => tell({ type: "no-download" }));
  const packages = fetch(beside("packages.zip")).then((response) => response.arrayBuffer());
  const [loader, runtime] = await Promise.all([script("pyodide.mjs"), script("pyodide.asm.mjs")]);
  const python: Pyodide = await loader.loadPyodide({
    createPyodideModule: runtime.default,
    stdLibURL: beside("stdlib.zip"),
    env: { MINESWEEPER_DATA: DATA, PYTHONPATH: PACKAGES },
    fsInit: (files: FileSystem) => files.mkdirTree(PACKAGES),
  });
  python.unpackArchive(await packages, "zip", { extractDir: PACKAGES });
  return python;
}

async function start({ module, bytes }: Start): Promise<void> {
  watchDownloads(bytes);
  const python = await loadPython();
  const [functions, call] = [python.pyimport(module), python.runPython(CALL)];
  let run = async (request: Call) => call(functions, JSON.stringify(request));

  if (module === "play") {
    const folder = await DataFolder.open(python.FS, DATA, () => tell({ type: "no-storage" }));
    const flush = () => call(functions, JSON.stringify({ name: "flush", values: [] }));
    run = (request) =>
      folder.use(() => {
        const result = call(functions, JSON.stringify(request));
        flush();
        return result;
      });
    setInterval(() => folder.use(flush).catch(crash), FLUSH_MILLISECONDS); // The clock runs between moves too.
  }

  self.onmessage = ({ data }: MessageEvent<Call>) =>
    run(data).then((result) => tell({ type: "result", value: JSON.parse(result) }), crash);
  tell({ type: "ready" });
}

/** The last line of a traceback names the error. */
function crash(error: unknown): void {
  tell({ type: "crash", cause: String(error).trim().split("\n").pop() ?? "" });
}

self.onmessage = ({ data }: MessageEvent<Start>) => start(data).catch(crash);
