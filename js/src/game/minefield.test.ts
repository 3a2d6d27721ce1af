import { expect, test } from "vitest";
import type { GameGesture, GameSnapshot } from "../protocol";
import { looks } from "./minefield";

const note = { text: "", numbers: [], named: [], mines: [], hints: 0 };
/** As JupyterLite sends it: what Python gave as None is not there. */
const snapshot = (fields: Partial<GameSnapshot> = {}) =>
  ({ view: ["1#F", "###"], status: "playing", note, ...fields }) as GameSnapshot;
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
  const hint: GameSnapshot["note"] = { ...note, cell: [1, 0], numbers: [[0, 0]], mines: [[0, 1]], named: [[1, 1]] };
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

test("a finished game shows neither unanswered flags nor hidden mines", () => {
  const fields = { mine_map: ["1*.", "..."] };
  expect(looks(snapshot(fields), [flag])([0, 1])).toEqual({ state: "flag", marks: "mine" });
  expect(looks(snapshot({ ...fields, status: "lost" }), [flag])([0, 1])).toEqual({ state: "covered", marks: "" });
});

test.each(["safe", "guess", "mistake"] as const)("the cell that a note points at has the tone %s", (kind) => {
  const lookOf = looks(snapshot({ note: { ...note, cell: [1, 0], kind } }), []);
  expect([lookOf([1, 0]).tone, lookOf([1, 1]).tone]).toEqual([kind, undefined]);
});

test("a flag on the safe cell that a note points at is marked as a mistake", () => {
  expect(looks(snapshot({ note: { ...note, cell: [0, 2], kind: "safe" } }), [])([0, 2]).tone).toBe("mistake");
});
