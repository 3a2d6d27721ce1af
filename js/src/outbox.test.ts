import { beforeEach, expect, test, vi } from "vitest";
import { Outbox, PATIENCE } from "./outbox";
import type { Envelope } from "./protocol";

beforeEach(() => void vi.useFakeTimers());

function open() {
  const posted: Envelope[] = [];
  const outbox = new Outbox<{ type: string }>((message) => posted.push(message), vi.fn(), new AbortController().signal);
  const answer = (index: number) => outbox.receive({ [posted[index]?.sender ?? ""]: posted[index]?.serial ?? 0 });
  return { outbox, answer };
}

test("a kernel is busy for as long as any gesture is unanswered", () => {
  const { outbox, answer } = open();
  for (const type of ["hello", "first", "second"]) outbox.send({ type });
  answer(0);
  vi.advanceTimersByTime(PATIENCE);
  answer(1);
  expect([outbox.state, outbox.unanswered]).toEqual(["busy", [{ type: "second" }]]);
  answer(2);
  expect([outbox.state, outbox.unanswered]).toEqual(["live", []]);
});

test("a kernel that has never answered is not called busy", () => {
  const { outbox } = open();
  outbox.send({ type: "hello" });
  outbox.receive({ "another view": 5 });
  vi.advanceTimersByTime(PATIENCE);
  expect(outbox.state).toBe("unheard");
});

test("one snapshot can answer several gestures", () => {
  const { outbox, answer } = open();
  const answered: string[] = [];
  for (const type of ["first", "second", "third"]) outbox.send({ type }, () => answered.push(type));
  answer(1);
  expect(answered).toEqual(["first", "second"]);
});

test("a gesture that cannot be sent is not waited for", () => {
  const refuse = () => {
    throw new Error("Cannot send");
  };
  const outbox = new Outbox(refuse, vi.fn(), new AbortController().signal);
  outbox.send({ type: "flag" });
  vi.advanceTimersByTime(PATIENCE);
  expect([outbox.state, outbox.unanswered]).toEqual(["gone", []]);
});

test("a kernel that is gone stays gone, though sending does not fail", () => {
  const { outbox } = open();
  outbox.close();
  outbox.send({ type: "flag" });
  vi.advanceTimersByTime(PATIENCE);
  expect([outbox.state, outbox.unanswered]).toEqual(["gone", []]);
});

test("what was unanswered when the kernel went, or was sent since, counts as dropped", () => {
  const { outbox, answer } = open();
  for (const type of ["answered", "waiting"]) outbox.send({ type });
  answer(0);
  outbox.close();
  outbox.send({ type: "late" });
  expect(outbox.dropped).toEqual([{ type: "waiting" }, { type: "late" }]);
});
