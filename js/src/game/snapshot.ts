import type { Cell } from "../board/cells";

/** The whole state of the board. It mirrors Table.snapshot in widgets/table.py. */
export interface Snapshot {
  /** Goes up with each new game. Gestures carry it, so that a late click cannot land on the next board. */
  game: number;
  view: string[];
  status: "ready" | "playing" | "won" | "lost";
  level: string;
  mines: number;
  mines_left: number;
  clicks: number;
  elapsed: number;
  can_undo: boolean;
  can_redo: boolean;
  can_replay: boolean;
  no_guess: boolean;
  note: { text: string; cell: Cell | null; numbers: Cell[] };
  news: string;
  /** Whether an import waits for the player's word. */
  asking: boolean;
  show_odds: boolean;
  /** Base64 of a byte a cell, in percent. */
  odds: string | null;
  devel: boolean;
  show_mines: boolean;
  mine_map: string[] | null;
}

/** A piece of the widget that redraws itself from each snapshot. */
export interface Part {
  element: HTMLElement;
  show(snapshot: Snapshot): void;
}

export const isOver = ({ status }: Snapshot): boolean => status === "won" || status === "lost";
export const sizeOf = ({ view }: Snapshot): Cell => [view.length, view[0]?.length ?? 0];
