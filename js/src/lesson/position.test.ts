import type { AnyModel } from "@anywidget/types";
import { beforeEach, expect, test, vi } from "vitest";
import { sharedPosition } from "./position";

beforeEach(() => void vi.useFakeTimers());

/** A view with a model of its own, as in a frame. What it saves waits in `sent` for a kernel to answer. */
function frame(sent: unknown[]) {
  const state: Record<string, unknown> = { step: 0 };
  const listeners: Record<string, () => void> = {};
  const model = {
    get: (name: string) => state[name],
    set(name: string, value: unknown) {
      if (state[name] === value) return;
      state[name] = value;
      listeners[`change:${name}`]?.();
    },
    on: (event: string, listener: () => void) => Object.assign(listeners, { [event]: listener }),
    save_changes: () => sent.push(state._move),
  };
  const listener = { onMoved: vi.fn(), onNoKernel: vi.fn() };
  return {
    model,
    ...listener,
    ...sharedPosition(model as unknown as AnyModel, listener, new AbortController().signal),
  };
}

test("views in separate frames follow each other, and a late answer never pulls the mover back", () => {
  const sent: unknown[] = [];
  const [one, other] = [frame(sent), frame(sent)];
  function answer(): void {
    vi.runAllTimers();
    for (const move of sent.splice(0)) for (const { model } of [one, other]) model.set("_position", move);
  }

  one.moveTo(5);
  one.moveTo(9);
  answer();
  expect([one.step(), other.step()]).toEqual([9, 9]);
  expect(one.onMoved).not.toHaveBeenCalled();
  other.moveTo(0); // Its own model has said 0 all along.
  answer();
  expect([one.step(), other.step()]).toEqual([0, 0]);
});
