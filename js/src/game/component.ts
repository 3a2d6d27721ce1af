// What the components of the game have in common.

import type { Cell } from "../board/cells";
import { element, toggle } from "../dom";
import type { GameGesture, GameSnapshot, Switch } from "../protocol";

/** Sends a gesture. `onDone` follows once Python has done it. An error shows in `errorPlace`, or in the message line. */
export type Send = (gesture: GameGesture, options?: { onDone?(): void; errorPlace?: HTMLElement }) => void;

/** What the page knows beyond the snapshot: the gestures on their way, and whether a kernel is there. */
export interface Pending {
  /** The gestures that Python has yet to answer, and probably will. */
  waiting: GameGesture[];
  /** The same, but only for a moment after the last was sent. */
  justSent: GameGesture[];
  hasKernel: boolean;
}

/** A piece of the widget that redraws itself from each snapshot. */
export interface Component {
  element: HTMLElement;
  show(snapshot: GameSnapshot, pending: Pending): void;
}

export const isOver = ({ status }: GameSnapshot): boolean => status === "won" || status === "lost";
export const isPlayable = (snapshot: GameSnapshot): boolean => !isOver(snapshot) && !snapshot.paused;
export const sizeOf = ({ view }: GameSnapshot): Cell => [view.length, view[0]?.length ?? 0];

/** What the player mostly does to the screen, for a sentence that asks for it. */
export const pressVerb = (): string => (matchMedia("(pointer: coarse)").matches ? "Tap" : "Click");

/** A switch that Python owns. It moves at once, and goes back unless Python soon agrees. */
export function gameSwitch(
  text: string,
  type: Switch["type"],
  isOn: (snapshot: GameSnapshot) => boolean,
  send: Send,
): Component {
  const { label, input } = toggle(text, (on) => send({ type, on }));

  function show(snapshot: GameSnapshot, { justSent }: Pending): void {
    const asked = justSent.findLast((gesture): gesture is Switch => gesture.type === type);
    input.checked = asked?.on ?? isOn(snapshot);
  }

  return { element: label, show };
}

/** One page of the menu. */
export interface Panel {
  name: string;
  element: HTMLElement;
  onOpen?(): void;
  onClose?(): void;
  show?(snapshot: GameSnapshot): void;
}

/** Shows an error of the page's own. */
export type Refuse = (why: string, errorPlace: HTMLElement) => void;

/** A panel's element. What goes wrong in it is said at its foot, in `errorPlace`. */
export function panel(name: string, ...children: Node[]) {
  const errorPlace = element("div", "error-place");
  const node = element(
    "div",
    "stack panel",
    { role: "group", "aria-label": `${name} options` },
    ...children,
    errorPlace,
  );
  return { name, element: node, errorPlace, clearError: () => errorPlace.firstElementChild?.replaceChildren() };
}

export const textArea = (label: string) =>
  element("textarea", "field", { "aria-label": label, rows: 4, spellcheck: "false" });
