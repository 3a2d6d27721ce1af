import type { Cell } from "../board/cells";
import type { GameGesture, GameSnapshot as Snapshot } from "../protocol";

export type { Snapshot };
export type Send = (gesture: GameGesture, onDone?: () => void) => void;

/** A piece of the widget that redraws itself from each snapshot. */
export interface Part {
  element: HTMLElement;
  show(snapshot: Snapshot): void;
}

export const isOver = ({ status }: Snapshot): boolean => status === "won" || status === "lost";
export const sizeOf = ({ view }: Snapshot): Cell => [view.length, view[0]?.length ?? 0];
