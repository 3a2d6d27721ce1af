import { expect, test } from "vitest";
import { example } from "./example";
import { concealed, Quiz, questionsOf } from "./quiz";
import { stateAt } from "./recording";

// It takes (0, 0) at step 2 and opens it, puts (0, 1) and (0, 2) in, takes (0, 1) at step 7 and opens it at step 9.
const queue = example(9, {
  containers: [["todo", "deque", "waiting"]],
  cells: [-1, -1, 0, 0, 1, 2, -1, 1, 3, 1],
  edits: [
    [1, 0, 0, 0, [0]],
    [2, 0, 0, 1, []],
    [4, 0, 0, 0, [1]],
    [5, 0, 1, 0, [2]],
    [7, 0, 0, 1, []],
  ],
  opens: [3, 9],
  opened: [
    [0, 0],
    [0, 1],
  ],
});

test("a question comes before the line that takes the cell out", () => {
  expect(questionsOf(queue).map(({ asksAt }) => asksAt)).toEqual([1, 6]);
});

test("with nothing waiting, it comes after the last line about another cell", () => {
  const recursion = { ...queue, edits: [], cells: [-1, 0, 0, 0, 2, 3, -1, 1, -1, 1] };
  expect(questionsOf(recursion).map(({ asksAt }) => asksAt)).toEqual([0, 5]);
});

test("cells that open at one step make one question, and each is a right answer", () => {
  const questions = questionsOf({ ...queue, opens: [9, 9] });
  expect(questions.map(({ answers }) => [...answers.keys()])).toEqual([["(0, 0)", "(0, 1)"]]);
});

test.each([
  ["a cell", { cell: "(0, 0)", near: "(0, 1)", size: "4" }, ["near"]],
  ["a row and a column", { size: "4", row: "0", col: "1", count: "7" }, ["row", "col"]],
  ["a list that has it", { some: "[(0, 1), (2, 2)]", others: "[(2, 0), (1, 2)]" }, ["some"]],
])("only what names the answer is hidden: %s", (_, values, hidden) => {
  const variables = Object.entries(values).map(([name, value]) => ({ name, value, changed: false }));
  const states = questionsOf(queue).map((question) => concealed({ ...stateAt(queue, 6), variables }, question, ""));
  expect(states[1]?.variables.filter(({ value }) => value === "?").map(({ name }) => name)).toEqual(hidden);
});

test("a quiz says why, keeps the score and asks nothing twice", () => {
  const quiz = new Quiz(queue, "open");
  const verdicts = [0, 2].map((col) => {
    const question = quiz.nextFrom(0);
    if (question) quiz.answer(question, [0, col]);
    return quiz.last?.text;
  });
  expect(verdicts).toEqual([
    "Right. (0, 0) was the only cell in todo.",
    "Wrong. It was (0, 1) and not (0, 2), which had to wait. (0, 1) had waited longest in todo.",
  ]);
  expect([quiz.right, quiz.answered, quiz.nextFrom(0)]).toEqual([1, 2, undefined]);
});
