import { expect, test } from "vitest";
import type { GameSnapshot } from "../protocol";
import { oddsOf } from "./odds";

function shown(line: string, percents: number[], fields: Partial<GameSnapshot> = {}) {
  const odds = oddsOf({ view: [line], odds: btoa(String.fromCharCode(...percents)), ...fields } as GameSnapshot);
  const covered = [...line].flatMap((label, col) => (label === "#" ? [col] : []));
  return [covered.map((col) => odds?.figureAt([0, col])), odds?.elsewhere()];
}

test("a cell beside a number has a figure, even one that equals the chance elsewhere", () => {
  expect(shown("#1#F#", [50, 0, 50, 50, 50])).toEqual([[50, 50, undefined], 50]);
});

test("where every covered cell has a figure, there is no chance elsewhere", () => {
  expect(shown("#1#F", [50, 0, 50, 20])).toEqual([[50, 50], undefined]);
});

test("a known start has its own figure, and does not stand for the rest", () => {
  expect(shown("###", [0, 50, 50], { start: [0, 0] })).toEqual([[0, undefined, undefined], 50]);
});
