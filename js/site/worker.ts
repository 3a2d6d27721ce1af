// The worker: it starts Python, and then answers its page's calls.

import { DataFolder, type FileSystem } from "./data-folder";
import type { Files } from "./loading";
import type { Call, News, Start } from "./messages";
import { lastLine, type Pyodide, startPyodide } from "./runtime";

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

async function loadPython(files: Files): Promise<Pyodide> {
  const python = await startPyodide(files, {
    env: { MINESWEEPER_DATA: DATA, PYTHONPATH: PACKAGES },
    fsInit: (disk: FileSystem) => disk.mkdirTree(PACKAGES),
  });
  for (const [address, content] of files) {
    if (!address.endsWith("/packages.tar.zst")) continue;
    python.unpackArchive(await content.arrayBuffer(), "zstdtar", { extractDir: PACKAGES });
  }
  return python;
}

async function start({ module, files }: Start): Promise<void> {
  const python = await loadPython(files);
  const [functions, call] = [python.pyimport(module), python.runPython(CALL)];
  let run = async (request: Call) => call(functions, JSON.stringify(request));

  if (module === "play") {
    const folder = new DataFolder(python.FS, DATA, (isKept) => tell({ type: "storage", isKept }));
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

function crash(error: unknown): void {
  tell({ type: "crash", cause: lastLine(error) });
}

self.onmessage = ({ data }: MessageEvent<Start>) => start(data).catch(crash);
