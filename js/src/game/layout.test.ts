import { expect, test } from "vitest";
import { layoutFor } from "./layout";

const [LAPTOP, PHONE] = [
  { width: 934, height: 529 },
  { width: 274, height: 680 },
];
const FITTED = { cellSize: 28, fitUpTo: 44, reviewing: false };

test.each([
  ["Beginner on a laptop", LAPTOP, [9, 9], "beside", 44],
  ["Intermediate on a laptop", LAPTOP, [16, 16], "beside", 29],
  ["Advanced on a laptop", LAPTOP, [16, 30], "around", 24],
  ["Advanced on a large screen", { width: 1500, height: 900 }, [16, 30], "around", 44],
  ["a tall board, which scrolls", LAPTOP, [60, 9], "beside", 28],
  ["Beginner on a phone", PHONE, [9, 9], "narrow", 27],
  ["Advanced on a phone, which scrolls", PHONE, [16, 30], "narrow", 28],
] as const)("%s", (_, room, size, name, side) => {
  expect(layoutFor(room, size, FITTED)).toMatchObject({ name, side });
});

test("a cell size that was asked for wins, whatever the room", () => {
  for (const room of [LAPTOP, PHONE]) {
    expect(layoutFor(room, [16, 30], { ...FITTED, cellSize: 33, fitUpTo: undefined }).side).toBe(33);
  }
});

test("a review under the board takes its room from the cells, and one beside it takes none", () => {
  const sideOf = (cols: number) => layoutFor(LAPTOP, [16, cols], { ...FITTED, reviewing: true }).side;
  expect([sideOf(30), sideOf(16)]).toEqual([21, 29]);
});
