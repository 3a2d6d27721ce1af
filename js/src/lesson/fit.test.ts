import { expect, test } from "vitest";
import { fittingSide } from "./fit";

test.each([
  ["a small board keeps its size", 8, 12, 900, 28],
  ["a tall one fits the height", 36, 36, 900, 11],
  ["a wide one leaves room for the code", 16, 30, 900, 15],
  ["in a narrow pane it takes the whole width", 8, 12, 290, 22],
  ["off the page, only the height counts", 16, 30, 0, 25],
  ["a very long one scrolls", 1, 2500, 900, 7],
])("%s", (_, rows, cols, paneWidth, side) => expect(fittingSide(rows, cols, paneWidth, 28)).toBe(side));
