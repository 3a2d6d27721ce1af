// A recorded run, and how it stands at any step. The types mirror floodfill/trace/recording.py, which explains them.

import type { Cell } from "../board/cells";
import type { Style } from "./style";

export type Item = [text: string, cell?: Cell | null];
export type Arrow = [from: Cell, to: Cell];
export type TokenKind = "" | "keyword" | "string" | "number" | "comment" | "function" | "builtin";
type Role = "waiting" | "seen" | "unseen" | "numbers";
type Edit = [step: number, container: number, at: number, removed: number, added: number[]];
type StepKind = [line: number, sentence: string, assigns: number[], decided?: [value: boolean, part: string] | null];
type RecordedValue = [text: string, identity: number, visibility: number];
type RecordedCall = [
  first: number,
  last: number,
  name: string,
  args: string,
  cell: number,
  isOnPath: boolean,
  variables: [name: number, value: number][],
];

export interface SourceLine {
  /** 0 for the gap between two functions. */
  number: number;
  tokens: [kind: TokenKind, text: string][];
}

export interface Recording {
  name: string;
  source: SourceLine[];
  suspect: number;
  ending: string;
  finished: boolean;
  measure: "frontier" | "depth" | null;
  counts_cells: boolean;
  counts_looks: boolean;
  names_groups: boolean;
  kinds: StepKind[];
  items: Item[];
  names: string[];
  values: RecordedValue[];
  containers: [name: string, kind: string, role: Role][];
  step_kinds: number[];
  cells: number[];
  assigned: number[];
  opens: number[];
  opened: Cell[];
  labels: (string | null)[];
  calls: RecordedCall[];
  edits: Edit[];
  looks: [step: number, count: number][];
  turns: number[];
  arrows: [step: number, parent: number, child: number][];
  prints: [step: number, text: string][];
  numbers: [step: number, cell: number, number: string | null][];
  numbers_from: string;
  route: [step: number, cells: Cell[]];
}

export interface Lesson {
  style: Style;
  grid: string[];
  start?: Cell | null;
  goal?: Cell | null;
  color?: number | null;
  /** In a replay, the place of the top left cell on the game's board, and the cells that were open before the click. */
  replay_of?: Cell | null;
  already_open?: Cell[];
  recordings: [Recording, ...Recording[]];
}

export interface Container {
  name: string;
  kind: string;
  role: Role;
  items: Item[];
}

export interface Variable {
  name: string;
  value: string;
  changed: boolean;
}

/** A call that is under way, and the line that it runs or waits at. */
export interface Call {
  name: string;
  arguments: string;
  cell: Cell | null;
  line: number;
  readonly variables: Variable[];
}

/** The latest update of a cell. With no label, the cell was only visited. */
export interface CellUpdate {
  order: number;
  label: string | null;
}

/** A call while the record is played back, with an index into `values` for each of its names. */
interface Frame {
  call: RecordedCall;
  line: number;
  values: Map<number, number>;
}

export type State = ReturnType<typeof stateAt>;

const HOLE = "\0";
const NONE = -1;
const SHOWN = 2;
const NEAR = 2; // Two neighbours of one cell are at most this far apart.
const NO_KIND: StepKind = [NONE, "", []];

/** A cell as the sentences write it. It also serves as the cell's key in sets and maps. */
export const nameOf = (cell: Cell): string => `(${cell[0]}, ${cell[1]})`;
export const lastStep = (recording: Recording): number => recording.step_kinds.length - 1;
export const itemOf = (recording: Recording, index = NONE): Item => recording.items[index] ?? [""];
export const cellOf = (recording: Recording, index?: number): Cell | null => itemOf(recording, index)[1] ?? null;
/** The cell that a step is about, if any. */
export const cellAt = (recording: Recording, step: number): Cell | null => cellOf(recording, recording.cells[step]);
const kindAt = ({ kinds, step_kinds }: Recording, step: number): StepKind => kinds[step_kinds[step] ?? 0] ?? NO_KIND;

/** A sentence with its holes filled: one that has a name with that variable's value, and any other with the cell. */
function filled(template: string, cell: Cell | null, valueNamed: (name: string) => string): string {
  const fill = (name: string) => (name ? valueNamed(name) : cell ? nameOf(cell) : "");
  return template
    .split(HOLE)
    .map((piece, index) => (index % 2 ? fill(piece) : piece))
    .join("");
}

/** How many of the steps, which are in order, are at or before this one. */
export function countUpTo(steps: number[], step: number): number {
  let [low, high] = [0, steps.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((steps[middle] ?? 0) <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The entries that have happened by this step. */
const upTo = <Entry extends [step: number, ...unknown[]]>(entries: Entry[], step: number): Entry[] =>
  entries.filter(([when]) => when <= step);

/** Changes what a container holds, and gives the items that went. */
export function applyEdit(held: number[], [, , at, removed, added]: Edit): number[] {
  if (added.length < 1000) return held.splice(at, removed, ...added);
  const rest = held.splice(at); // Too many to spread.
  for (const item of added.concat(rest.slice(removed))) held.push(item);
  return rest.slice(0, removed);
}

/** The containers at a step, and the most cells that have waited in one so far. */
function containersAt(recording: Recording, step: number): { containers: Container[]; mostWaiting: number } {
  const contents = recording.containers.map((): number[] => []);
  const waiting = contents.filter((_, index) => recording.containers[index]?.[2] === "waiting");
  const edits = upTo(recording.edits, step);
  let mostWaiting = 0;
  for (const [index, edit] of edits.entries()) {
    applyEdit(contents[edit[1]] ?? [], edit);
    if (edits[index + 1]?.[0] !== edit[0]) for (const held of waiting) mostWaiting = Math.max(mostWaiting, held.length);
  }
  const containers = recording.containers.map(([name, kind, role], index) => {
    return { name, kind, role, items: (contents[index] ?? []).map((item) => itemOf(recording, item)) };
  });
  return { containers, mostWaiting };
}

/** The frames at a step, the most that there have been, and the text that a value has by then. */
function framesAt(recording: Recording, step: number) {
  const { calls, values, assigned } = recording;
  const frames: Frame[] = [];
  const latest = new Map<number, number>(); // The value of each identity: one call can change what another holds.
  let [begun, read, deepest] = [0, 0, 0];

  function assign(frame: Frame, name: number, value: number): void {
    if (value === NONE) frame.values.delete(name);
    else frame.values.set(name, value);
    const identity = values[value]?.[1];
    if (identity) latest.set(identity, value);
  }

  for (let now = 1; now <= step; now++) {
    while ((frames.at(-1)?.call[1] ?? now) < now) frames.pop();
    const call = calls[begun];
    if (call?.[0] === now) {
      const frame = { call, line: NONE, values: new Map() };
      for (const [name, value] of call[6]) assign(frame, name, value);
      deepest = Math.max(deepest, frames.push(frame));
      begun++;
    }
    const [frame, kind] = [frames.at(-1), kindAt(recording, now)];
    if (!frame) continue;
    frame.line = kind[0];
    for (const name of kind[2]) assign(frame, name, assigned[read++] ?? NONE);
  }
  const textOf = (value = NONE): string => values[latest.get(values[value]?.[1] ?? 0) ?? value]?.[0] ?? "unset";
  return { frames, deepest, textOf };
}

function updatesAt({ opens, opened, labels }: Recording, step: number): Map<string, CellUpdate> {
  const updates = opened.slice(0, countUpTo(opens, step));
  return new Map(updates.map((cell, order) => [nameOf(cell), { order, label: labels[order] ?? null }]));
}

/** By the name of each cell that has waited, the arrow from its parent. */
function parentsAt(recording: Recording, step: number): Map<string, Arrow> {
  const parents = new Map<string, Arrow>();
  for (const [, parent, child] of upTo(recording.arrows, step)) {
    const [from, [name, to]] = [cellOf(recording, parent), itemOf(recording, child)];
    if (from && to) parents.set(name, [from, to]);
  }
  return parents;
}

/** The cell that was taken last, until the code moves away from it. floodfill/export.py has the same rule. */
function cellInTurn(recording: Recording, step: number): Cell | null {
  const began = recording.turns[countUpTo(recording.turns, step) - 1];
  if (began === undefined || step === lastStep(recording)) return null;
  const [cell = null, ...since] = recording.cells.slice(began, step + 1).map((item) => cellOf(recording, item));
  return since.some((each) => cell && each && distance(cell, each) > NEAR) ? null : cell;
}

export const distance = (one: Cell, other: Cell) => Math.max(Math.abs(one[0] - other[0]), Math.abs(one[1] - other[1]));

function wayTo(end: Cell | null, parents: Map<string, Arrow>): Cell[] {
  const way = new Map<string, Cell>();
  for (let cell = end ?? undefined; cell && !way.has(nameOf(cell)); cell = parents.get(nameOf(cell))?.[0]) {
    way.set(nameOf(cell), cell);
  }
  return [...way.values()].reverse();
}

/** It replays from the start each time: that is quick even for the longest run, and keeps no state. */
export function stateAt(recording: Recording, step: number) {
  const [line, template, assigns, decided] = kindAt(recording, step);
  const [cell, opened] = [cellAt(recording, step), updatesAt(recording, step)];
  const { containers, mostWaiting } = containersAt(recording, step);
  const { frames, deepest, textOf } = framesAt(recording, step);
  const running = frames.at(-1);

  function callOf(frame: Frame): Call {
    const [, , name, args, item] = frame.call;
    return {
      ...{ name, arguments: args, cell: cellOf(recording, item), line: frame.line },
      get variables() {
        const shown = [...frame.values].filter(([, value]) => recording.values[value]?.[2] === SHOWN);
        return shown.map(([each, value]) => {
          const changed = frame === running && assigns.includes(each);
          return { name: recording.names[each] ?? "", value: textOf(value), changed };
        });
      },
    };
  }

  function held(role: Role): Cell[] {
    const items = containers.flatMap((container) => (container.role === role ? container.items : []));
    return items.flatMap(([, each]) => (each ? [each] : []));
  }

  const calls = frames.map(callOf);
  const path = frames.flatMap(({ call }, index) => (call[5] && calls[index]?.cell ? [calls[index].cell] : []));
  const waiting = new Set([...held("waiting"), ...path].map(nameOf));
  const parents = parentsAt(recording, step);
  return {
    line,
    cell,
    sentence: filled(template, cell, (name) => textOf(running?.values.get(recording.names.indexOf(name)))),
    /** What a test came to, and the code of the condition that decided it. */
    decided: decided ? { value: decided[0], part: decided[1] } : null,
    opened,
    openings: opened.size,
    /** How many groups of cells the code has counted, where that is known. */
    groups: recording.names_groups
      ? new Set(Array.from(opened.values()).flatMap(({ label }) => label ?? [])).size
      : null,
    waiting,
    seen: new Set(held("seen").map(nameOf)),
    numbers: new Map(upTo(recording.numbers, step).map(([, item, number]) => [itemOf(recording, item)[0], number])),
    /** The cells of the recursive calls under way. */
    path,
    /** The cells by which a queue or a stack came to the one whose turn it is. */
    way: wayTo(cellInTurn(recording, step), parents),
    /** The path to the goal, once that is reached. */
    route: step >= recording.route[0] ? recording.route[1] : [],
    /** For each waiting cell, the cell that added it, and itself. */
    arrows: [...waiting].flatMap((name) => (parents.has(name) ? [parents.get(name) as Arrow] : [])),
    calls,
    variables: calls.at(-1)?.variables ?? [],
    containers,
    looks: upTo(recording.looks, step).reduce((sum, [, count]) => sum + count, 0),
    peak: Math.max(mostWaiting, recording.measure === "depth" ? deepest : 0),
    printed: upTo(recording.prints, step).reduce((all, [, text]) => all + text, ""),
    /** Why the run was stopped, once it has come to that. */
    stopped: !recording.finished && step >= lastStep(recording) ? recording.ending : "",
  };
}

/** Where a click on a line leads: to the next time that it runs, or else to the last time that it did. */
export function stepOnLine(recording: Recording, line: number, from: number): number | undefined {
  const lines = recording.step_kinds.map((_, step) => kindAt(recording, step)[0]);
  return [lines.indexOf(line, from + 1), lines.lastIndexOf(line)].find((step) => step !== NONE);
}
