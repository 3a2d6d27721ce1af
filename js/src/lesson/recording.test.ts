import { expect, test } from "vitest";
import { example } from "./example";
import { applyEdit, stateAt, stepOnLine } from "./recording";

// The outer call sets a and b, and calls a helper at steps 2 and 3, which changes the b that they share.
const nested = example(4, {
  names: ["a", "b"],
  values: [
    ["1", 0, 2],
    ["[]", 1, 2],
    ["[7]", 1, 2],
  ],
  kinds: [
    [-1, "", []],
    [0, "a is now \0a\0, at \0\0.", [0, 1]],
    [1, "", []],
    [2, "", [1]],
    [0, "", [0]],
  ],
  step_kinds: [0, 1, 2, 3, 4],
  cells: [-1, 2, -1, -1, -1],
  assigned: [0, 1, 2, -1],
  calls: [
    [1, 4, "outer", "", 0, true, []],
    [2, 3, "helper", "", 1, true, [[1, 1]]],
  ],
});

test("each call has its own variables, and sees what another does to one that they share", () => {
  const shown = (step: number) =>
    stateAt(nested, step).calls.map(({ variables }) =>
      variables.map(({ name, value, changed }) => `${name}=${value}${changed ? "!" : ""}`).join(" "),
    );
  expect([0, 1, 2, 3, 4].map(shown)).toEqual([
    [],
    ["a=1! b=[]!"],
    ["a=1 b=[]", "b=[]"],
    ["a=1 b=[7]", "b=[7]!"],
    ["b=[7]"],
  ]);
});

test("a sentence gets the step's cell and values, and the path grows and draws back", () => {
  expect(stateAt(nested, 1).sentence).toBe("a is now 1, at (0, 2).");
  expect([0, 1, 3, 4].map((step) => stateAt(nested, step).path.length)).toEqual([0, 1, 2, 1]);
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
  const recording = { ...nested, step_kinds: [0, 1, 2, 4, 3] };
  expect([0, 1, 3, 4].map((from) => stepOnLine(recording, 0, from))).toEqual([1, 3, 3, 3]);
  expect(stepOnLine(recording, 7, 0)).toBeUndefined();
});
