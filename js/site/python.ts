// Python as a page sees it: a worker that takes calls.

import { downloadPython, showLoading } from "./loading";
import type { Call, News, Start } from "./messages";
import { SITE } from "./page";
import { named } from "./runtime";

interface Events {
  /** Python has begun on a call, or has none left. */
  onBusy?(busy: boolean): void;
  /** Python has ended by an error. Its calls will never be answered. */
  onCrash(cause: string): void;
  onStorage?(isKept: boolean): void;
}

export class Python {
  private readonly files = downloadPython(SITE.downloads);
  private worker?: Worker;
  private isReady = false;
  /** Oldest first. Until Python is ready they wait here, so that a download which fails loses none. */
  private calls: { call: Call; resolve(value: never): void }[] = [];

  constructor(
    private readonly module: Start["module"],
    private readonly events: Events,
  ) {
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

  private async start(): Promise<void> {
    this.end();
    const files = await this.files;
    showLoading("loading", "Loading Python: starting it");
    this.worker = new Worker(URL.createObjectURL(named(files, "worker.js").content), { type: "module" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = ({ message }) => this.isReady || this.fail(message ?? "its worker was refused");
    this.worker.postMessage({ module: this.module, files } satisfies Start);
  }

  private end(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.isReady = false;
  }

  private fail(cause: string): void {
    this.end();
    showLoading("failed", `Python could not start in this browser: ${cause}`);
  }

  private postNext(): void {
    if (!this.isReady) return;
    const [next] = this.calls;
    if (next) this.worker?.postMessage(next.call);
    this.events.onBusy?.(next !== undefined);
  }

  private receive(news: News): void {
    switch (news.type) {
      case "ready":
        this.isReady = true;
        showLoading("ready", "");
        this.postNext();
        break;
      case "result":
        this.calls.shift()?.resolve(news.value as never);
        this.postNext();
        break;
      case "storage":
        this.events.onStorage?.(news.isKept);
        break;
      case "crash":
        if (this.isReady) this.events.onCrash(news.cause);
        else this.fail(news.cause);
    }
  }
}
