import { expect, test } from "vitest";
import { fittingSide } from "./fit";

test.each([
  ["a small board keeps its size", 8, 12, 900, 28],
  ["a tall one fits the height", 36, 36, 900, 11],
  ["a wide one leaves room for the code", 16, 30, 900, 15],
  ["in a narrow pane it takes the whole width", 8, 12, 290, 22],
  ["off the page, only the height counts", 16, 30, 0, 25],
  ["a very long one scrolls", 1, 2500, 900, 7],
])("%s", (_, rows, cols, width, side) => expect(fittingSide(rows, cols, { width, shared: true }, 28)).toBe(side));

test("alone in a narrow row, cells stay large enough to tap", () => {
  expect([true, false].map((shared) => fittingSide(16, 30, { width: 290, shared }, 28))).toEqual([8, 12]);
});
