// A recorded run, and how it stands at any step. The types mirror floodfill/recording.py.

import type { Cell } from "../board/cells";

export type Item = [text: string, cell: Cell | null];
type Role = "waiting" | "seen" | "none";

export interface Recording {
  name: string;
  source: string[];
  ending: string;
  finished: boolean;
  measure: "frontier" | "depth";
  items: Item[];
  sentences: string[];
  containers: [name: string, kind: string, role: Role][];
  lines: number[];
  cells: number[];
  says: number[];
  opens: number[];
  looks: number[];
  peaks: number[];
  opened: Cell[];
  edits: [step: number, container: number, at: number, removed: number, added: number[]][];
}

export interface Lesson {
  grid: string[];
  start: Cell;
  /** In a replay, the place of the top left cell on the game's board. */
  replay_of: Cell | null;
  recordings: Recording[];
}

export interface Container {
  name: string;
  kind: string;
  role: Role;
  items: Item[];
}

export const lastStep = (recording: Recording): number => recording.lines.length - 1;

/** How many of the steps, which are in order, are at or before this one. */
export function countUpTo(steps: number[], step: number): number {
  return steps.findLastIndex((each) => each <= step) + 1;
}

/** The earliest step with this many cells open, or the last if it never gets that far. */
export function stepWithOpen(recording: Recording, cells: number): number {
  return cells ? (recording.opens[cells - 1] ?? lastStep(recording)) : 0;
}

/** It replays from the start each time: that is quick even for the longest run, and keeps no state. */
export function stateAt(recording: Recording, step: number) {
  const contents = recording.containers.map((): number[] => []);
  for (const [when, container, at, removed, added] of recording.edits) {
    if (when > step) break;
    const held = contents[container] ?? [];
    if (added.length < 1000) held.splice(at, removed, ...added);
    else contents[container] = held.slice(0, at).concat(added, held.slice(at + removed)); // Too many to spread.
  }
  const item = (index = -1): Item => recording.items[index] ?? ["", null];
  const [text, cell] = item(recording.cells[step]);
  return {
    cell,
    line: recording.lines[step] ?? -1,
    sentence: (recording.sentences[recording.says[step] ?? -1] ?? "").replaceAll("\0", text),
    opened: recording.opened.slice(0, countUpTo(recording.opens, step)),
    looks: countUpTo(recording.looks, step),
    peak: countUpTo(recording.peaks, step),
    containers: recording.containers.map(
      ([name, kind, role], index): Container => ({
        name,
        kind,
        role,
        items: (contents[index] ?? []).map((i) => item(i)),
      }),
    ),
  };
}
