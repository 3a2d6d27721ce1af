import { expect, test } from "vitest";
import { layoutFor } from "./layout";

const room = (width: number, height: number, scrollbar = 0) => ({ width, height, scrollbar });
const [LAPTOP, PHONE, NOTEBOOK_ON_A_PHONE] = [room(934, 529, 10), room(384, 589), room(274, 529)];
const FITTED = { cellSize: 28, fitUpTo: 44, reviewing: false };

test.each([
  ["Beginner on a laptop", LAPTOP, [9, 9], "beside", 44],
  ["Intermediate on a laptop", LAPTOP, [16, 16], "beside", 31],
  ["Advanced on a laptop", LAPTOP, [16, 30], "around", 24],
  ["Advanced on a large screen", room(1500, 900), [16, 30], "around", 44],
  ["a tall board, which scrolls", LAPTOP, [60, 9], "beside", 28],
  ["a wide board on a laptop, which scrolls", LAPTOP, [9, 100], "around", 28],
  ["a large board, which fits the width beside its scrollbar", LAPTOP, [60, 40], "around", 22],
  ["Beginner on a phone", NOTEBOOK_ON_A_PHONE, [9, 9], "narrow", 28],
  ["Intermediate on a phone", PHONE, [16, 16], "narrow", 22],
  ["Intermediate in a notebook on a phone", NOTEBOOK_ON_A_PHONE, [16, 16], "narrow", 15],
  ["Intermediate on a phone on its side", room(744, 318), [16, 16], "beside", 18],
  ["Advanced on a phone on its side", room(838, 366), [16, 30], "beside", 17],
  ["a wide board that fits a phone as it lies", PHONE, [9, 12], "narrow", 30],
  ["a board that fits a phone in neither way", PHONE, [60, 90], "narrow", 28],
] as const)("%s", (_, within, size, name, side) => {
  expect(layoutFor(within, size, FITTED)).toMatchObject({ name, side, turned: false });
});

test.each([
  ["on a phone", PHONE, "narrow", 22],
  ["in a notebook on a phone", NOTEBOOK_ON_A_PHONE, "narrow", 15],
  ["on a small phone on its side", room(634, 336), "beside", 20],
] as const)("Advanced stands upright and fits the width %s", (_, within, name, side) => {
  expect(layoutFor(within, [16, 30], FITTED)).toMatchObject({ name, side, turned: true });
});

test("a cell size that was asked for wins, whatever the room", () => {
  for (const within of [LAPTOP, PHONE]) {
    const layout = layoutFor(within, [16, 30], { ...FITTED, cellSize: 33, fitUpTo: undefined });
    expect(layout).toMatchObject({ side: 33, turned: false });
  }
});

test("a review under the board takes its room from the cells, and one beside it takes none", () => {
  const sideOf = (cols: number) => layoutFor(LAPTOP, [16, cols], { ...FITTED, reviewing: true }).side;
  expect([sideOf(30), sideOf(16)]).toEqual([21, 31]);
});
