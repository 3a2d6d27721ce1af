// Starting Pyodide in a worker, from the files that its page has downloaded.

import type { FileSystem } from "./data-folder";
import type { Files } from "./loading";

export interface Pyodide {
  FS: FileSystem;
  unpackArchive(archive: ArrayBuffer, format: string, options: { extractDir: string }): void;
  pyimport(module: string): unknown;
  runPython(code: string): (module: unknown, call: string) => string;
}

/** `options` are those of Pyodide's own `loadPyodide`. */
export async function startPyodide(files: Files, options: object): Promise<Pyodide> {
  answerFetchFrom(files);
  const script = (name: string) => import(URL.createObjectURL(named(files, name).content));
  const [loader, runtime] = await Promise.all([script("pyodide.js"), script("pyodide.asm.js")]);
  return loader.loadPyodide({
    ...options,
    createPyodideModule: runtime.default,
    indexURL: new URL(".", named(files, "pyodide.asm.wasm").address).href,
    lockFileURL: named(files, "pyodide-lock.json").address,
    stdLibURL: named(files, "stdlib.zip").address,
  });
}

/** Pyodide and its installers take addresses, and never the files themselves. */
function answerFetchFrom(files: Files): void {
  const download = fetch;
  globalThis.fetch = async (request, options) => {
    const { origin, pathname } = new URL(request instanceof Request ? request.url : request, location.href);
    const content = files.get(origin + pathname);
    return content ? new Response(content) : download(request, options);
  };
}

export function named(files: Files, name: string): { address: string; content: Blob } {
  for (const [address, content] of files) {
    if (address.endsWith(`/${name}`)) return { address, content };
  }
  throw new Error(`The page has not downloaded ${name}`);
}

/** The last line of a traceback names the error. */
export function lastLine(error: unknown): string {
  return String(error).trim().split("\n").pop() ?? "";
}
