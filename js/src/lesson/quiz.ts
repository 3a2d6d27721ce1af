// The rules of Predict: where it stops to ask which cell opens next, what it says of an answer, and the score.

import type { Cell } from "../board/cells";
import { applyEdit, cellAt, filled, itemOf, nameOf, type Recording, stateAt } from "./recording";

export interface Question {
  /** The last step that does not give the answer away. */
  asksAt: number;
  opensAt: number;
  /** The right answers by name, each with its place in `opened`. One line can open several cells. */
  answers: Map<string, number>;
}

/** For each step, the names of some cells. */
type CellsByStep = Map<number, string[]>;

/** The cells that each step puts in a container of waiting cells, and those that it takes out. */
function traffic(recording: Recording): { put: CellsByStep; taken: CellsByStep } {
  const contents = recording.containers.map((): number[] => []);
  const put: CellsByStep = new Map();
  const taken: CellsByStep = new Map();

  function note(cells: CellsByStep, step: number, items: number[], except: number[]): void {
    const stayed = new Set(except); // A heap moves its items about.
    const moved = items.filter((item) => !stayed.has(item)).map((item) => itemOf(recording, item)[1]);
    cells.set(step, (cells.get(step) ?? []).concat(moved.flatMap((cell) => (cell ? nameOf(cell) : []))));
  }

  for (const edit of recording.edits) {
    const [step, container, , , added] = edit;
    const [, , role] = recording.containers[container] ?? [];
    if (role !== "waiting") continue;
    const removed = applyEdit(contents[container] ?? [], edit);
    note(put, step, added, removed);
    note(taken, step, removed, added);
  }
  return { put, taken };
}

/**
 * A fill names a cell some lines before it opens it, as in `cell = todo.pop()`. So a question comes before the line
 * that takes the cell out, or if none does, straight after the last line that was about another cell. It never comes
 * before the cell is put in, since the answer must follow from what the page shows.
 */
export function questionsOf(recording: Recording): Question[] {
  const { put, taken } = traffic(recording);

  function lastSilentStep(answers: Question["answers"], earliest: number, opensAt: number): number {
    const holds = (cells: CellsByStep, step: number) => cells.get(step)?.some((cell) => answers.has(cell));
    let takenAt = opensAt;
    while (takenAt > earliest && !holds(taken, takenAt)) takenAt--;
    const wasTaken = takenAt > earliest;
    const mayTell = (step: number) => {
      const cell = cellAt(recording, step);
      return cell ? answers.has(nameOf(cell)) : !wasTaken;
    };
    let step = (wasTaken ? takenAt : opensAt) - 1;
    while (step > earliest && mayTell(step) && !holds(put, step)) step--;
    return step;
  }

  const answersByStep = new Map<number, Question["answers"]>();
  for (const [order, cell] of recording.opened.entries()) {
    const step = recording.opens[order] ?? 0;
    answersByStep.set(step, (answersByStep.get(step) ?? new Map()).set(nameOf(cell), order));
  }
  const steps = [...answersByStep.keys()];
  return [...answersByStep].map(([opensAt, answers], index) => {
    return { asksAt: lastSilentStep(answers, steps[index - 1] ?? 0, opensAt), opensAt, answers };
  });
}

/** Whether the guess was right, the cell that did open, and why. `done` is the problem's word for an open cell. */
function judge(recording: Recording, question: Question, guess: Cell, done: string) {
  const name = nameOf(guess);
  const right = question.answers.has(name);
  const [order = 0] = right ? [question.answers.get(name)] : question.answers.values();
  const answer = recording.opened[order] ?? guess;
  const reason = filled(recording.sentences[recording.reasons[order] ?? 0] ?? "", answer);
  if (right) return { right, answer, text: `Right. ${reason}` };

  const { opened, waiting } = stateAt(recording, question.asksAt);
  let miss = name;
  if (opened.has(name)) miss += `, which was ${done} already`;
  else if (waiting.has(name)) miss += ", which had to wait";
  return { right, answer, text: `Wrong. It was ${nameOf(answer)} and not ${miss}. ${reason}` };
}

/** One round: the questions that are still open, and the score. */
export class Quiz {
  right = 0;
  answered = 0;
  last?: ReturnType<typeof judge> & { guess: Cell };
  private open: Question[];

  /** `done` is the problem's word for an open cell. */
  constructor(
    private readonly recording: Recording,
    private readonly done: string,
  ) {
    this.open = questionsOf(recording);
  }

  /** The next question from this step on. The stepper goes no further until it is answered. */
  nextFrom(step: number): Question | undefined {
    return this.open.find((question) => question.asksAt >= step);
  }

  answer(question: Question, guess: Cell): void {
    this.open = this.open.filter((each) => each !== question);
    this.last = { ...judge(this.recording, question, guess, this.done), guess };
    this.answered++;
    if (this.last.right) this.right++;
  }
}
