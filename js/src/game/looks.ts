// How each cell of the minefield looks: as Python last said, with the gestures that it has yet to answer on top.

import { type Cell, isOpen, type Look, same, stateOf } from "../board/cells";
import type { GameGesture } from "../protocol";
import { isOver, type Snapshot, sizeOf } from "./part";

export type LookOf = (cell: Cell) => Look;

const COVERED: Look = { state: "covered", marks: "" };
const canOpen = (state: string): boolean => state === "covered" || state === "question";

export function block([row, col]: Cell): Cell[] {
  return [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right): Cell => [row + down, col + right]));
}

export function looks(snapshot: Snapshot, waiting: GameGesture[]): LookOf {
  if (snapshot.paused) return () => COVERED;
  const { view, note, odds, mine_map, start } = snapshot;
  const [rows, cols] = sizeOf(snapshot);
  const percents = odds ? atob(odds) : undefined;
  const placeOf = ([row, col]: Cell) => row * cols + col;
  const flagged = new Map<number, string>();
  const marked = new Map<number, string>();
  const stateAt = (cell: Cell) => flagged.get(placeOf(cell)) ?? stateOf(view[cell[0]]?.[cell[1]]);
  const onBoard = ([row, col]: Cell) => row >= 0 && row < rows && col >= 0 && col < cols;

  for (const cell of note.named) marked.set(placeOf(cell), "named");
  for (const cell of note.mines) marked.set(placeOf(cell), "proved");
  for (const cell of note.numbers) marked.set(placeOf(cell), "reason");
  if (note.cell) marked.set(placeOf(note.cell), "hint");
  if (start) marked.set(placeOf(start), note.hints && same(start, note.cell) ? "hint start" : "start");

  for (const gesture of isOver(snapshot) ? [] : waiting) {
    if (gesture.type === "flag") {
      flagged.set(placeOf(gesture.cell), afterFlag(stateAt(gesture.cell), snapshot.question_marks));
    } else if (gesture.type === "reveal" || gesture.type === "chord") {
      const cells = gesture.type === "chord" ? block(gesture.cell).filter(onBoard) : [gesture.cell];
      for (const cell of cells) if (canOpen(stateAt(cell))) marked.set(placeOf(cell), "pending");
    }
  }

  return (cell) => {
    const [place, state] = [placeOf(cell), stateAt(cell)];
    let marks = marked.get(place) ?? "";
    if (mine_map && !isOpen(state) && !isOver(snapshot) && mine_map[cell[0]]?.[cell[1]] === "*") {
      marks = `${marks} mine`.trim();
    }
    return { state, marks, odds: percents && canOpen(state) ? percents.charCodeAt(place) : undefined };
  };
}

/** Only a forecast, for a slow line. Python's answer replaces it. */
function afterFlag(state: string, questionMarks: boolean): string {
  const next: Record<string, string> = {
    covered: "flag",
    flag: questionMarks ? "question" : "covered",
    question: "covered",
  };
  return next[state] ?? state;
}
