// All that passes between a page and its worker.

import type { Files } from "./loading";

/** The first message. `module` is a file of tools/site/worker/. */
export interface Start {
  module: "play" | "check";
  files: Files;
}

/** A call of one of that module's functions. Calls are answered one by one, in order. */
export interface Call {
  name: string;
  values: unknown[];
}

export type News =
  | { type: "ready" }
  | { type: "result"; value: unknown }
  | { type: "storage"; isKept: boolean }
  | { type: "crash"; cause: string };

/** What a lesson's kernel tells its page, among JupyterLite's own messages. The files go back through `port`. */
export type KernelNews =
  { python: "needs-files"; port: MessagePort } | { python: "ready" } | { python: "crash"; cause: string };
