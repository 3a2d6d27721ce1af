// What JupyterLite's kernel imports as Pyodide. It gets Python's files from the page, in jupyterlite.ts.

import type { Files } from "./loading";
import type { KernelNews } from "./messages";
import { lastLine, type Pyodide, startPyodide } from "./runtime";

const tell = (news: KernelNews, transfer: Transferable[] = []) => postMessage(news, { transfer });

export async function loadPyodide(options: object): Promise<Pyodide> {
  // JupyterLite takes every message that is sent to this worker itself for one of its own.
  const { port1, port2 } = new MessageChannel();
  tell({ python: "needs-files", port: port2 }, [port2]);
  const files = await new Promise<Files>((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
  try {
    const python = await startPyodide(files, { ...options, packages: ["minesweeper-widget"] });
    tell({ python: "ready" });
    return python;
  } catch (error) {
    tell({ python: "crash", cause: lastLine(error) });
    throw error;
  }
}
