import { expect, test } from "vitest";
import type { GameGesture } from "../protocol";
import { looks } from "./looks";
import type { Snapshot } from "./part";

const note = { text: "", numbers: [], named: [], mines: [], hints: 0 };
/** As JupyterLite sends it: what Python gave as None is not there. */
const snapshot = (fields: Partial<Snapshot> = {}) =>
  ({ view: ["1#F", "###"], status: "playing", note, ...fields }) as Snapshot;
const flag: GameGesture = { type: "flag", cell: [0, 1] };

test.each([
  [1, false, "flag"],
  [2, false, "covered"],
  [2, true, "question"],
  [3, true, "covered"],
])("%i unanswered flags, with question marks %s, show as %s", (count, question_marks, state) => {
  expect(looks(snapshot({ question_marks }), Array(count).fill(flag))([0, 1]).state).toBe(state);
});

test("an unanswered chord marks the cells that it may open, and none across the edge", () => {
  const lookOf = looks(snapshot({ view: ["###", "1F#"] }), [{ type: "chord", cell: [1, 0] }]);
  const marks = [0, 1].map((row) => [0, 1, 2].map((col) => lookOf([row, col]).marks).join());
  expect(marks).toEqual(["pending,pending,", ",,"]);
});

test("every cell that a note names is marked", () => {
  const hint: Snapshot["note"] = { ...note, cell: [1, 0], numbers: [[0, 0]], mines: [[0, 1]], named: [[1, 1]] };
  const lookOf = looks(snapshot({ note: hint }), []);
  const marks = [0, 1].map((row) => [0, 1].map((col) => lookOf([row, col]).marks).join());
  expect(marks).toEqual(["reason,proved", "hint,named"]);
});

test("odds show on covered cells alone", () => {
  const lookOf = looks(snapshot({ odds: btoa("\x00\x21\x64\x00\x00\x00") }), []);
  expect([0, 1, 2].map((col) => lookOf([0, col]).odds)).toEqual([undefined, 33, undefined]);
});

test("a pause covers every cell", () => {
  expect(looks(snapshot({ paused: true }), [])([0, 0])).toEqual({ state: "covered", marks: "" });
});
