// Timers and listeners that end with their view, when its signal is aborted.

import type { AnyModel } from "@anywidget/types";

/** A timeout that holds one call at a time. */
export function timer(signal: AbortSignal) {
  let id: number | undefined;
  const stop = () => {
    clearTimeout(id);
    id = undefined;
  };
  signal.addEventListener("abort", stop);
  return {
    stop,
    isSet: () => id !== undefined,
    set(milliseconds: number, action: () => void) {
      stop();
      if (signal.aborted) return;
      id = setTimeout(() => {
        id = undefined;
        action();
      }, milliseconds);
    },
  };
}

/** Calls `action` at each such event of the model. */
export function listen(model: AnyModel, event: string, signal: AbortSignal, action: (content: never) => void): void {
  const listener = action as () => void;
  model.on(event, listener);
  signal.addEventListener("abort", () => model.off(event, listener));
}

/** Calls `action` with the element's new size, whenever that changes. Off screen, it measures zero. */
export function onResize(node: Element, signal: AbortSignal, action: (size: DOMRectReadOnly) => void): void {
  const observer = new ResizeObserver(([entry]) => entry && action(entry.contentRect));
  observer.observe(node);
  signal.addEventListener("abort", () => observer.disconnect());
}
