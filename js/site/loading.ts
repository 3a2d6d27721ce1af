// The download of Python, and the line that says how far it is or what has gone wrong.

/** The size of each file in bytes, by its address. */
export type Sizes = Record<string, number>;
/** The content of each file, by its full address. */
export type Files = Map<string, Blob>;

interface Line {
  state: "loading" | "ready" | "failed";
  text: string;
  tryAgain(): void;
}

const STALL_SECONDS = 20;
const STALLED = "The download has stalled. Check your connection.";
// A browser runs these only under the right type, which not every host knows.
const TYPES: Record<string, string> = { js: "text/javascript", wasm: "application/wasm" };

const reload = () => location.reload();
let line: Line = { state: "ready", text: "", tryAgain: reload };
let pending = 0;
let stallTimer: number | undefined;

/** The button shows only with a failure or a stall. */
export function showLoading(state: Line["state"], text: string, tryAgain = reload): void {
  line = { state, text, tryAgain };
  draw(line);
}

function draw({ state, text, tryAgain }: Line): void {
  // A lesson's downloads begin before its page has a body.
  if (!document.body) addEventListener("DOMContentLoaded", () => draw(line), { once: true });
  const loading = document.getElementById("loading");
  const [status, button] = [loading?.querySelector("span"), loading?.querySelector("button")];
  if (!loading || !status || !button) return;
  loading.dataset.state = state;
  if (status.textContent !== text) status.textContent = text; // A screen reader would say it again.
  button.onclick = tryAgain;
}

/** Waits for something from the network. While nothing at all arrives, the line says that the download has stalled. */
export async function watch<Value>(arrival: Promise<Value>): Promise<Value> {
  if (pending++ === 0) restartStallTimer();
  try {
    return await arrival;
  } finally {
    pending--;
    restartStallTimer();
    draw(line);
  }
}

function restartStallTimer(): void {
  clearTimeout(stallTimer);
  if (pending === 0 || line.state === "failed") return;
  stallTimer = setTimeout(() => draw({ ...line, state: "failed", text: STALLED }), STALL_SECONDS * 1000);
}

/**
 * Downloads all of Python's files, however many tries the visitor needs.
 *
 * The page keeps them, so Python can start again without the network, and after the site has been replaced.
 */
export function downloadPython(sizes: Sizes, request = fetch): Promise<Files> {
  const addresses = Object.keys(sizes).map((path) => new URL(path, location.href).href);
  const total = sum(Object.values(sizes));
  const files: Files = new Map();
  let finish: (files: Files) => void;
  let attempt = new AbortController();

  function tryAgain(): void {
    attempt.abort();
    attempt = new AbortController();
    downloadTheRest({ cache: "reload" }); // The browser's cache may hold the failure.
  }

  async function downloadTheRest(options: RequestInit): Promise<void> {
    const { signal } = attempt;
    let received = sum([...files.values()].map((file) => file.size));

    function count(bytes: number): void {
      received += bytes;
      const percent = Math.min(Math.floor((100 * received) / total), 100);
      document.querySelector("#loading progress")?.setAttribute("value", String(percent));
      showLoading("loading", `Loading Python: ${percent}%`, tryAgain);
    }

    async function download(address: string): Promise<void> {
      files.set(address, await read(await watch(request(address, { ...options, signal })), address, count));
    }

    count(0);
    const results = await Promise.allSettled(addresses.filter((address) => !files.has(address)).map(download));
    if (signal.aborted) return;
    const failure = results.find((result) => result.status === "rejected");
    if (failure) showFailure(failure.reason, tryAgain);
    else finish(files);
  }

  return new Promise((resolve) => {
    finish = resolve;
    downloadTheRest({});
  });
}

/** Throws the response if it is not the file. Some hosts answer for a missing file with their front page. */
async function read(response: Response, address: string, count: (bytes: number) => void): Promise<Blob> {
  if (!response.ok || !response.body || response.headers.get("Content-Type")?.startsWith("text/html")) throw response;
  const reader = response.body.getReader();
  const pieces: BlobPart[] = [];
  for (let piece = await watch(reader.read()); !piece.done; piece = await watch(reader.read())) {
    pieces.push(piece.value);
    count(piece.value.length);
  }
  return new Blob(pieces, { type: TYPES[address.slice(address.lastIndexOf(".") + 1)] });
}

function showFailure(cause: unknown, tryAgain: () => void): void {
  const failed = "The download of Python failed.";
  if (!(cause instanceof Response)) showLoading("failed", `${failed} Check your connection.`, tryAgain);
  else if (cause.status >= 500 || cause.status === 429) {
    showLoading("failed", `${failed} The server answered with error ${cause.status}.`, tryAgain);
  } else {
    const name = cause.url.split("/").pop();
    showLoading("failed", `${failed} The server does not give ${name}. The site may have just been updated.`);
  }
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
