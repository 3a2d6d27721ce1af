/** One pending call at a time, and none once the view is closed. */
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
