// Python as a page sees it: a worker that takes calls, and the line that says how far it has loaded.

import type { Call, News, Start } from "./messages";
import { find, SITE } from "./page";

interface Events {
  /** Python has begun on a call, or has none left. */
  onBusy?(busy: boolean): void;
  /** Python has ended by an error. Its calls will never be answered. */
  onCrash(cause: string): void;
  onNoStorage?(): void;
}

export class Python {
  private worker?: Worker;
  private isReady = false;
  /** Oldest first. Until Python is ready they wait here, so that a download which fails loses none. */
  private calls: { call: Call; resolve(value: never): void }[] = [];

  constructor(
    private readonly module: Start["module"],
    private readonly events: Events,
  ) {
    find("#loading button").onclick = () => this.start();
    this.start();
  }

  call<Result>(name: string, ...values: unknown[]): Promise<Result> {
    return new Promise((resolve) => {
      this.calls.push({ call: { name, values }, resolve });
      if (this.calls.length === 1) this.postNext();
    });
  }

  /** Drops the calls that are not answered. Only ending the worker can stop one that runs, so Python starts afresh. */
  stop(): void {
    this.calls = [];
    this.events.onBusy?.(false);
    if (this.isReady) this.start();
  }

  private start(): void {
    this.end();
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = () => this.isReady || this.receive({ type: "no-download" });
    this.worker.postMessage({ module: this.module, bytes: SITE.bytes } satisfies Start);
    this.receive({ type: "loading", share: 0 });
  }

  private end(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.isReady = false;
  }

  private fail(why: string): void {
    this.end();
    showLoading("failed", why);
  }

  private postNext(): void {
    if (!this.isReady) return;
    const [next] = this.calls;
    if (next) this.worker?.postMessage(next.call);
    this.events.onBusy?.(next !== undefined);
  }

  private receive(news: News): void {
    switch (news.type) {
      case "loading": {
        const percent = Math.floor(100 * news.share);
        find<HTMLProgressElement>("#loading progress").value = percent;
        showLoading("loading", percent < 100 ? `Loading Python: ${percent}%` : "Loading Python: starting it");
        break;
      }
      case "ready":
        this.isReady = true;
        showLoading("ready", "");
        this.postNext();
        break;
      case "result":
        this.calls.shift()?.resolve(news.value as never);
        this.postNext();
        break;
      case "no-download":
        this.fail("The download of Python failed. Check your connection.");
        break;
      case "no-storage":
        this.events.onNoStorage?.();
        break;
      case "crash":
        if (this.isReady) this.events.onCrash(news.cause);
        else this.fail(`Python could not start in this browser: ${news.cause}`);
    }
  }
}

export function showLoading(state: "loading" | "ready" | "failed", text: string): void {
  find("#loading").dataset.state = state;
  find("#loading span").textContent = text;
}
