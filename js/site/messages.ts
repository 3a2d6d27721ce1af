// All that passes between a page and its worker.

/** The first message. `module` is a file of tools/site/worker/, and `bytes` is how much there is to download. */
export interface Start {
  module: "play" | "check";
  bytes: number;
}

/** A call of one of that module's functions. Calls are answered one by one, in order. */
export interface Call {
  name: string;
  values: unknown[];
}

export type News =
  | { type: "loading"; share: number }
  | { type: "ready" }
  | { type: "result"; value: unknown }
  | { type: "no-download" }
  | { type: "no-storage" }
  | { type: "crash"; cause: string };
