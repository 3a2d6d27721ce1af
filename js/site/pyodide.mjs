// Runs a Python script in Pyodide, for the build: `node pyodide.mjs PYODIDE_FOLDER BUILD_FOLDER SCRIPT`.
// The script finds BUILD_FOLDER at /build.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, work, script] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${runtime}/pyodide.mjs`));
const python = await loadPyodide({ env: { MINESWEEPER_DATA: "/data" } });
python.mountNodeFS("/build", work);
try {
  python.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message); // Node itself would print all of Pyodide's minified source first.
  process.exit(1);
}
