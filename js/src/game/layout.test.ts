import { expect, test } from "vitest";
import { layoutFor } from "./layout";

test.each([
  ["Intermediate on a laptop", 934, [16, 16], "beside", 28],
  ["Advanced on a laptop", 934, [16, 30], "around", 28],
  ["Advanced in a little less room", 800, [16, 30], "around", 25],
  ["a board that is narrower than its face and counters", 480, [4, 4], "narrow", 28],
  ["Beginner on a phone", 274, [9, 9], "narrow", 27],
  ["Advanced on a phone, which scrolls", 274, [16, 30], "narrow", 28],
] as const)("%s", (_, room, size, name, side) => {
  expect(layoutFor(room, size, 28)).toEqual({ name, side });
});
