import { expect, test, vi } from "vitest";
import { timer } from "./lifetime";

test("a timer makes only its latest call, and none once its view has closed", () => {
  vi.useFakeTimers();
  const [view, calls] = [new AbortController(), [] as string[]];
  const timeout = timer(view.signal);
  const call = (name: string) => timeout.set(10, () => calls.push(name));
  call("replaced");
  call("latest");
  vi.runAllTimers();
  call("before closing");
  view.abort();
  call("after closing");
  vi.runAllTimers();
  expect(calls).toEqual(["latest"]);
});
