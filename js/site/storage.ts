// What a page keeps between visits, in the browser's localStorage.

import { find } from "./page";

const PREFIX = "minesweeper-widget ";
/** What the browser would not keep. It lasts as long as the page. */
const refused = new Map<string, string>();

/** A browser that blocks storage throws at the first mention of it, and one whose storage is full at a write. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    warnOfNoStorage();
  }
}

export function warnOfNoStorage(): void {
  find("#no-storage").hidden = false;
}

export function read(key: string): string | undefined {
  return refused.get(key) ?? withStorage((storage) => storage.getItem(PREFIX + key) ?? undefined);
}

export function write(key: string, text: string): void {
  refused.set(key, text);
  withStorage((storage) => {
    storage.setItem(PREFIX + key, text);
    refused.delete(key);
  });
}

/** The value that `writeJson` kept, or undefined if there is none or it is damaged. */
export function readJson(key: string): unknown {
  try {
    return JSON.parse(read(key) ?? "");
  } catch {
    return undefined;
  }
}

export const writeJson = (key: string, value: unknown): void => write(key, JSON.stringify(value));

/** Calls `action` with each key that another tab writes. */
export function onWriteElsewhere(action: (key: string) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX) && newValue !== null) action(key.slice(PREFIX.length));
  });
}
