import { expect, test } from "vitest";
import { example } from "./example";
import { applyEdit, stateAt, stepOnLine } from "./recording";

test("the variables are those of the running call, and a fresh call has none", () => {
  const recording = example(5, {
    names: ["a", "b"],
    values: ["1", "2"],
    depths: [0, 1, 2, 1, 2, 1],
    assignments: [
      [1, 1, 0, 0],
      [2, 2, -1, -1],
      [2, 2, 0, 1],
      [4, 2, -1, -1],
      [4, 2, 1, 0],
      [5, 1, 0, -1],
    ].flat(),
  });
  const shown = (step: number) =>
    stateAt(recording, step).variables.map(({ name, value, changed }) => `${name}=${value}${changed ? "!" : ""}`);
  expect([0, 1, 2, 3, 4, 5].map(shown)).toEqual([[], ["a=1!"], ["a=2!"], ["a=1"], ["b=1!"], []]);
});

test("all that was printed so far is kept", () => {
  const recording = example(3);
  recording.prints.push([1, "a"], [1, "b\n"], [3, "c"]);
  expect([0, 2, 3].map((step) => stateAt(recording, step).printed)).toEqual(["", "ab\n", "ab\nc"]);
});

test("an edit that is too long to spread works like a short one", () => {
  const [held, added] = [[1, 2, 3], Array<number>(200_000).fill(0)];
  expect(applyEdit(held, [0, 0, 1, 1, added])).toEqual([2]);
  expect([held.length, held[0], held.at(-1)]).toEqual([200_002, 1, 3]);
});

test("a click on a line leads to its next run, or else to its last", () => {
  const recording = example(4, { lines: [-1, 0, 1, 0, 2] });
  expect([0, 1, 3, 4].map((from) => stepOnLine(recording, 0, from))).toEqual([1, 3, 3, 3]);
  expect(stepOnLine(recording, 7, 0)).toBeUndefined();
});
