import { expect, test } from "vitest";
import { layoutOf, shareDetail } from "./layout";

const LAPTOP = { width: 770, height: 410 };
const UNDER_A_REPORT = { width: 770, height: 230 };
const PHONE = { width: 340, height: 410 };

const alone = (rows: number, cols: number, cellSize?: number) => ({ rows, cols, boards: 1, hasDetail: true, cellSize });
const sideBySide = (boards: number, hasDetail = false) => ({ rows: 8, cols: 12, boards, hasDetail });

test.each([
  ["the cells of a small board grow", alone(3, 3), LAPTOP, { arrangement: "beside", side: 96 }],
  ["a tall board fits the height", alone(36, 36), LAPTOP, { arrangement: "beside", side: 8 }],
  ["a wide one leaves room for the code", alone(16, 30), LAPTOP, { arrangement: "beside", side: 13 }],
  ["a very long one scrolls", alone(1, 2500), LAPTOP, { side: 6 }],
  ["a chosen size is kept", alone(8, 12, 20), LAPTOP, { arrangement: "beside", side: 20 }],
  ["the code goes below a board that leaves it no room", alone(8, 12, 60), LAPTOP, { arrangement: "narrow", side: 60 }],
  ["under a report the memory stands beside the code", alone(2, 3), UNDER_A_REPORT, { arrangement: "short" }],
  ["two boards share the whole width", sideBySide(2), LAPTOP, { across: 2, side: 30 }],
  ["three stand in one row", sideBySide(3), LAPTOP, { across: 3, side: 20 }],
  ["four stand two by two", sideBySide(4), LAPTOP, { across: 2, side: 18 }],
  ["six take two rows", sideBySide(6), LAPTOP, { across: 3, side: 18 }],
  ["the boards make room for one's code", sideBySide(2, true), LAPTOP, { arrangement: "beside", across: 1, side: 18 }],
  ["the legend stands beside two rows", sideBySide(4), LAPTOP, { isLegendBeside: true }],
  ["but not at the cost of the boards", sideBySide(6), LAPTOP, { isLegendBeside: false }],
  ["on a phone they stand in a column", sideBySide(3, true), PHONE, { arrangement: "narrow", across: 1 }],
  ["on a phone a board takes the whole width", alone(8, 12), PHONE, { arrangement: "narrow", side: 27 }],
  ["on a phone cells stay large enough to tap", alone(50, 50), PHONE, { side: 11 }],
])("%s", (_, content, room, layout) => expect(layoutOf(content, room)).toMatchObject(layout));

test("a short listing shows whole, and a deep recursion gets the rows that it leaves", () => {
  const layout = layoutOf(alone(8, 12), LAPTOP);
  expect(shareDetail(layout, Array(12).fill(30))).toMatchObject({ codeRows: 12, callRows: 3 });
  expect(shareDetail(layout, Array(6).fill(30), 40)).toMatchObject({ codeRows: 6, callRows: 9 });
});
