import { expect, test } from "vitest";
import { example } from "./example";
import type { Recording } from "./recording";
import { timeline } from "./timeline";

const [broken, slow, quick] = [
  example(2, { opens: [1] }),
  example(8, { opens: [2, 4, 6] }),
  example(4, { opens: [1, 2, 3] }),
];

function stepsOf(recording: Recording, ...recordings: [Recording, ...Recording[]]): number[] {
  const { last, stepOf } = timeline(recordings);
  return Array.from({ length: last + 1 }, (_, position) => stepOf(recording, position));
}

test("a second run keeps up by its open cells, and ends at its own end", () => {
  expect(stepsOf(slow, quick, slow)).toEqual([0, 2, 4, 6, 8]);
  expect(stepsOf(broken, quick, broken)).toEqual([0, 1, 2, 2, 2]);
});

test("the lines just before a cell opens are lit together", () => {
  const [short, long] = [example(8, { opens: [1, 7] }), example(22, { opens: [1, 21] })];
  expect(stepsOf(long, short, long)).toEqual([0, 1, 2, 3, 18, 19, 20, 21, 22]);
  expect(stepsOf(short, long, short).slice(18)).toEqual([4, 5, 6, 7, 8]);
});

test("beside a broken first run, the slider goes on through the rest of a correct one", () => {
  expect(stepsOf(broken, broken, slow)).toEqual([0, 1, 2, 2, 2, 2, 2, 2, 2]);
  expect(stepsOf(quick, broken, quick)).toEqual([0, 1, 1, 2, 3, 4]);
  expect(timeline([broken, quick]).opens).toEqual([1, 3, 4]);
});

test("a step of any run has a position with as many cells open", () => {
  expect([1, 2, 5, 8].map((step) => timeline([quick, slow]).positionOf(slow, step))).toEqual([0, 1, 2, 4]);
  expect([1, 2, 4].map((step) => timeline([broken, quick]).positionOf(quick, step))).toEqual([1, 3, 5]);
});
