// JupyterLite's downloads: none comes stale from the browser's cache, and none fails or stalls in silence.

import { downloadPython, type Files, type Sizes, showLoading, watch } from "./loading";
import type { KernelNews } from "./messages";

// JupyterLite asks its service worker for this every 20 seconds. The answer does not show that the network is alive.
const HEARTBEAT = "/api/service-worker-heartbeat";

const showFailure = () => showLoading("failed", "The download of this page failed.");

/** This must run before JupyterLite's first script. `python` is what its kernel needs. */
export function watchDownloads(python: Sizes): void {
  // The settings and the notebooks keep their addresses when the site is replaced, so the server is always asked.
  const download = fetch;
  const revalidate: typeof fetch = (request, options) => download(request, { cache: "no-cache", ...options });
  watchFetch(revalidate);
  watchScripts();
  let files: Promise<Files> | undefined;
  serveKernels(() => {
    files ??= downloadPython(python, revalidate);
    return files;
  });
}

function watchFetch(download: typeof fetch): void {
  globalThis.fetch = (request, options) => {
    const response = download(request, options);
    if (!String(request).endsWith(HEARTBEAT)) watch(response.then(received)).catch(showFailure);
    return response;
  };
}

/** A file that is missing is no failure: JupyterLite asks for some that a site need not have. */
async function received(response: Response): Promise<void> {
  if (response.status >= 500) throw response;
  await response.clone().blob();
}

/** JupyterLite imports its first script, which the build marks, and adds all the others to the head of the page. */
function watchScripts(): void {
  Object.assign(globalThis, { watchImport: (module: Promise<unknown>) => watch(module).catch(showFailure) });
  new MutationObserver((changes) => {
    for (const node of changes.flatMap((change) => [...change.addedNodes])) {
      if (node instanceof HTMLScriptElement && node.src) watch(loaded(node)).catch(showFailure);
    }
  }).observe(document.head, { childList: true });
}

function loaded(script: HTMLScriptElement): Promise<unknown> {
  return new Promise((resolve, reject) => {
    script.addEventListener("load", resolve);
    script.addEventListener("error", reject);
  });
}

/** Gives Python's files to the worker of each kernel, when kernel.ts asks for them. */
function serveKernels(files: () => Promise<Files>): void {
  async function receive(news: KernelNews): Promise<void> {
    if (news.python === "needs-files") {
      news.port.postMessage(await files());
      showLoading("loading", "Loading Python: starting it");
    } else if (news.python === "ready") showLoading("ready", "");
    else if (news.python === "crash") showLoading("failed", `Python could not start in this browser: ${news.cause}`);
  }

  globalThis.Worker = class extends Worker {
    private stopWatching = () => {};

    constructor(script: string | URL, options?: WorkerOptions) {
      super(script, options);
      if (!String(script).includes("/pyodide-kernel-extension/")) return;
      this.addEventListener("message", ({ data }) => receive(data));
      const firstMessage = new Promise<void>((resolve, reject) => {
        this.stopWatching = resolve;
        this.addEventListener("message", ({ data }) => data.python && resolve());
        this.addEventListener("error", reject);
      });
      watch(firstMessage).catch(showFailure);
    }

    override terminate(): void {
      this.stopWatching();
      super.terminate();
    }
  };
}
