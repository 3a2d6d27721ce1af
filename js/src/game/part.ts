// What the parts of the game have in common.

import type { Cell } from "../board/cells";
import { toggle } from "../dom";
import type { GameGesture, GameSnapshot as Snapshot, Switch } from "../protocol";

export type { Snapshot };

/** `onDone` is called once Python has done it. An error shows in `errorPlace`, or else in the message line. */
export type Send = (gesture: GameGesture, options?: { onDone?(): void; errorPlace?: HTMLElement }) => void;

/** What the page knows beyond the snapshot. */
export interface Outlook {
  /** The gestures that Python has yet to answer, and probably will. */
  waiting: GameGesture[];
  /** The same, but only for a moment after the last was sent. */
  justSent: GameGesture[];
  hasKernel: boolean;
}

/** A piece of the widget that redraws itself from each snapshot. */
export interface Part {
  element: HTMLElement;
  show(snapshot: Snapshot, outlook: Outlook): void;
}

export const isOver = ({ status }: Snapshot): boolean => status === "won" || status === "lost";
export const sizeOf = ({ view }: Snapshot): Cell => [view.length, view[0]?.length ?? 0];

/** A switch that Python owns. It moves at once, and goes back unless Python soon agrees. */
export function gameSwitch(
  text: string,
  type: Switch["type"],
  isOn: (snapshot: Snapshot) => boolean,
  send: Send,
): Part {
  const { label, input } = toggle(text, (on) => send({ type, on }));

  function show(snapshot: Snapshot, { justSent }: Outlook): void {
    const asked = justSent.findLast((gesture): gesture is Switch => gesture.type === type);
    input.checked = asked?.on ?? isOn(snapshot);
  }

  return { element: label, show };
}
