import { beforeEach, expect, test, vi } from "vitest";
import { Line, PATIENCE } from "./line";
import type { Envelope } from "./protocol";

beforeEach(() => void vi.useFakeTimers());

function open() {
  const posted: Envelope[] = [];
  const line = new Line<{ type: string }>((message) => posted.push(message), vi.fn(), new AbortController().signal);
  const answer = (index: number) => line.receive({ [posted[index]?.sender ?? ""]: posted[index]?.serial ?? 0 });
  return { line, answer };
}

test("a kernel is busy for as long as any gesture is unanswered", () => {
  const { line, answer } = open();
  for (const type of ["hello", "first", "second"]) line.send({ type });
  answer(0);
  vi.advanceTimersByTime(PATIENCE);
  answer(1);
  expect([line.state, line.unanswered]).toEqual(["busy", [{ type: "second" }]]);
  answer(2);
  expect([line.state, line.unanswered]).toEqual(["live", []]);
});

test("a kernel that has never answered is not called busy", () => {
  const { line } = open();
  line.send({ type: "hello" });
  line.receive({ "another view": 5 });
  vi.advanceTimersByTime(PATIENCE);
  expect(line.state).toBe("unheard");
});

test("one snapshot can answer several gestures", () => {
  const { line, answer } = open();
  const answered: string[] = [];
  for (const type of ["first", "second", "third"]) line.send({ type }, () => answered.push(type));
  answer(1);
  expect(answered).toEqual(["first", "second"]);
});

test("a gesture that cannot be sent is not waited for", () => {
  const refuse = () => {
    throw new Error("Cannot send");
  };
  const line = new Line(refuse, vi.fn(), new AbortController().signal);
  line.send({ type: "flag" });
  vi.advanceTimersByTime(PATIENCE);
  expect([line.state, line.unanswered]).toEqual(["gone", []]);
});

test("a kernel that is gone stays gone, though sending does not fail", () => {
  const { line } = open();
  line.cut();
  line.send({ type: "flag" });
  vi.advanceTimersByTime(PATIENCE);
  expect([line.state, line.unanswered]).toEqual(["gone", []]);
});
