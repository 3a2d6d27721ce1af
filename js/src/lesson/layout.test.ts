import { expect, test } from "vitest";
import { layoutOf } from "./layout";

const LAPTOP = { width: 770, height: 410 };
const PHONE = { width: 340, height: 410 };

test.each([
  ["the cells of a small board grow", 3, 3, 1, LAPTOP, { arrangement: "beside", side: 96 }],
  ["a tall board fits the height", 36, 36, 1, LAPTOP, { arrangement: "beside", side: 8 }],
  ["a wide one leaves room for the code", 16, 30, 1, LAPTOP, { arrangement: "beside", side: 13 }],
  ["a very long one scrolls", 1, 2500, 1, LAPTOP, { side: 6 }],
  ["three stand in one row", 8, 12, 3, LAPTOP, { arrangement: "columns", across: 3, side: 18 }],
  ["four stand two by two", 8, 12, 4, LAPTOP, { across: 2 }],
  ["on a phone the board takes the whole width", 8, 12, 3, PHONE, { arrangement: "narrow", across: 1, side: 26 }],
  ["on a phone cells stay large enough to tap", 50, 50, 1, PHONE, { side: 11 }],
])("%s", (_, rows, cols, panes, room, layout) => expect(layoutOf(rows, cols, panes, room)).toMatchObject(layout));

test("a chosen size is kept, and the code goes below a board that leaves it no room", () => {
  expect(layoutOf(8, 12, 1, LAPTOP, 20)).toMatchObject({ arrangement: "beside", side: 20 });
  expect(layoutOf(8, 12, 1, LAPTOP, 60)).toMatchObject({ arrangement: "narrow", side: 60 });
});
