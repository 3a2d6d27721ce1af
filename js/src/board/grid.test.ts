import { expect, test } from "vitest";
import { numberEvery, scrollToShow } from "./grid";
import { destination } from "./input";

test.each([
  ["a cell in sight moves nothing", 100, 200, 20, 100],
  ["a cell before the window", 100, 60, 20, 40],
  ["a cell after the window", 100, 500, 20, 240],
  ["a margin too large for the window centres the cell", 0, 500, 400, 360],
])("%s", (_, scroll, start, margin, expected) => {
  expect(scrollToShow(scroll, 300, start, 20, margin)).toBe(expected);
});

test("numbers thin out until they fit", () => {
  expect([28, 12, 8, 2].map((side) => numberEvery(side, 17))).toEqual([1, 2, 5, 10]);
});

test("Home goes to the row's start, and with Ctrl to the corner", () => {
  expect(destination("home", [3, 4], false)).toEqual([3, 0]);
  expect(destination("home", [3, 4], true)).toEqual([0, 0]);
  expect(destination("x", [3, 4], false)).toBeUndefined();
});

test.each([
  ["arrowup", [19, 4]],
  ["arrowdown", [21, 4]],
  ["arrowleft", [20, 3]],
  ["arrowright", [20, 5]],
  ["pageup", [10, 4]],
  ["pagedown", [30, 4]],
  ["end", [20, Infinity]],
])("%s leads from (20, 4) to %j", (key, cell) => expect(destination(key, [20, 4], false)).toEqual(cell));
