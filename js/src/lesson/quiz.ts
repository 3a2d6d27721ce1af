// The rules of Predict: where it stops to ask which cell opens next, what it says of an answer, and the score.

import type { Cell } from "../board/cells";
import {
  applyEdit,
  cellAt,
  cellOf,
  distance,
  nameOf,
  type Recording,
  type State,
  stateAt,
  type Variable,
} from "./recording";

export interface Question {
  /** The last step before the code chooses the cell. */
  asksAt: number;
  opensAt: number;
  /** The right answers by name. One line can open several cells. */
  answers: Map<string, Cell>;
}

/** A cell that a step takes out of a container of waiting cells, and why it was that one. */
interface Take {
  cell: Cell;
  why: string;
}

const nameAt = (cell?: Cell | null): string => (cell ? nameOf(cell) : "");

function groupBy<Item, Key>(items: Item[], keyOf: (item: Item, index: number) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const [index, item] of items.entries()) {
    const key = keyOf(item, index);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** By step, the names of the cells that are put in a container of waiting cells, and the one that is taken out. */
function traffic(recording: Recording) {
  const contents = recording.containers.map((): number[] => []);
  const put = new Map<number, string[]>();
  const taken = new Map<number, Take>();
  const shuffled = new Set<number>(); // The containers in which a cell's place does not tell its age.

  for (const edits of groupBy(recording.edits, ([step, container]) => `${step} ${container}`).values()) {
    const [step = 0, container = 0, at = 0] = edits[0] ?? [];
    const [name, kind = "", role] = recording.containers[container] ?? [];
    const held = contents[container];
    if (role !== "waiting" || !held) continue;
    const size = held.length;
    const [added, removed] = [edits.flatMap((edit) => edit[4]), edits.flatMap((edit) => applyEdit(held, edit))];
    // A heap moves its items about, and those are neither put nor taken.
    const cellsOf = (items: number[], except: Set<number>) =>
      items.map((item) => (except.has(item) ? null : cellOf(recording, item))).filter((cell) => cell !== null);
    put.set(step, (put.get(step) ?? []).concat(cellsOf(added, new Set(removed)).map(nameOf)));
    if (kind.includes("set") || edits.length > 1 || (added.length && at !== size)) shuffled.add(container);
    const [cell, ...others] = cellsOf(removed, new Set(added));
    if (!cell || others.length) continue;
    let why = at ? "was the newest cell in" : "had waited longest in";
    if (shuffled.has(container) || (at !== 0 && at !== size - 1)) why = "was the cell that came out of";
    taken.set(step, { cell, why: `${size === 1 ? "was the only cell in" : why} ${name}` });
  }
  return { put, taken };
}

/**
 * A question for each cell that opens, at a step before the code has chosen it.
 *
 * A cell that waits is chosen by the line that takes it out, as in `cell = todo.pop()`. Any other is chosen by the
 * first line since the last opening that is about it, or by the lines that lead up to that one. There is no question
 * on a cell that is known earlier: the start, or one that a recursion opens on its way back.
 */
export function questionsOf(recording: Recording): Question[] {
  const { put, taken } = traffic(recording);
  const callsOn = groupBy(recording.calls, (call) => nameAt(cellOf(recording, call[4])));
  const nameAtStep = (step: number) => nameAt(cellAt(recording, step));

  function stepBeforeTheChoice({ answers, opensAt }: Omit<Question, "asksAt">, earliest: number): number {
    const isAboutIt = (step: number) => answers.has(nameAtStep(step));
    let step = opensAt;
    while (step > earliest && !answers.has(nameAt(taken.get(step)?.cell))) step--;
    if (step > earliest) {
      const putsIt = () => put.get(step)?.some((name) => answers.has(name));
      do step--;
      while (step > earliest && isAboutIt(step) && !putsIt());
      return step;
    }
    while (step + 1 < opensAt && !isAboutIt(step + 1)) step++;
    while (step > earliest && !nameAtStep(step)) step--;
    return step;
  }

  const known = new Set([nameAtStep(0)]);
  const questions: Question[] = [];
  let earliest = 0;
  for (const [opensAt, cells] of groupBy(recording.opened, (_, order) => recording.opens[order] ?? 0)) {
    const answers = new Map(cells.filter((cell) => !known.has(nameOf(cell))).map((cell) => [nameOf(cell), cell]));
    const asksAt = stepBeforeTheChoice({ answers, opensAt }, earliest);
    const calls = [...answers.keys()].flatMap((name) => callsOn.get(name) ?? []);
    const isChosen = calls.some(([first, last]) => first <= asksAt && asksAt <= last);
    if (answers.size && !isChosen) questions.push({ asksAt, opensAt, answers });
    for (const name of answers.keys()) known.add(name);
    earliest = opensAt;
  }
  return questions;
}

/**
 * The state without whatever names an answer by chance. A stack's newest cell is still in the loop's variable, and the
 * line before the question may be the one that put it there. Only the containers keep it, among the others that wait.
 */
export function concealed(state: State, { answers }: Question, sentence: string): State {
  const pairs = new Set([...answers.values()].flatMap(([row, col]) => [`${row} ${col}`, `${col} ${row}`]));

  /** Whether each of these numbers makes an answer with the one before it or the one after it. */
  const inAnswer = (numbers: string[]) =>
    numbers.map((number, at) => pairs.has(`${numbers[at - 1]} ${number}`) || pairs.has(`${number} ${numbers[at + 1]}`));

  function namesIt({ name, value }: Variable): boolean {
    // What the fill was given, such as its goal, has shown all along. To hide it now would be to point at it.
    if (state.calls[0]?.arguments.includes(`${name}=${value}`)) return false;
    return value.split(/[()[\]]/).some((part) => inAnswer(part.match(/-?\d+/g) ?? []).includes(true));
  }

  /** The cell may be in one variable, or its row and its column may be one each. */
  function shown(variables: Variable[]): Variable[] {
    const numbers = variables.filter(({ value }) => /^\d+$/.test(value));
    const isHalf = inAnswer(numbers.map(({ value }) => value));
    const halves = numbers.filter((_, index) => isHalf[index]);
    return variables.map((each) => (halves.includes(each) || namesIt(each) ? { ...each, value: "?" } : each));
  }

  const calls = state.calls.map((call) => ({ ...call, variables: shown(call.variables) }));
  const tells = answers.has(nameAt(state.cell)) || [...answers.keys()].some((name) => state.sentence.includes(name));
  return { ...state, calls, variables: shown(state.variables), ...(tells && { cell: null, sentence, decided: null }) };
}

/** Why this cell was the next to open. */
function reasonFor(recording: Recording, cell: Cell, opensAt: number): string {
  const name = nameOf(cell);
  const take = [...traffic(recording).taken].findLast(([step]) => step <= opensAt)?.[1];
  if (take && nameOf(take.cell) === name) return `${name} ${take.why}.`;
  const [caller, last] = stateAt(recording, opensAt).path.slice(-2);
  if (caller && nameAt(last) === name) {
    return `${name} was the next cell that the call on ${nameOf(caller)} tried, and a new call runs before the old one goes on.`;
  }
  if (take && distance(take.cell, cell) === 1) {
    return `${name} was the next neighbour of ${nameOf(take.cell)} that the code went on to.`;
  }
  return `${name} was the next cell that the code came to.`;
}

/** Whether the guess was right, the cell that did open, and why. `done` is the problem's word for an open cell. */
function judge(recording: Recording, question: Question, guess: Cell, done: string) {
  const name = nameOf(guess);
  const right = question.answers.has(name);
  const [answer = guess] = right ? [] : question.answers.values();
  const reason = reasonFor(recording, answer, question.opensAt);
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
