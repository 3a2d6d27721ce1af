import { element } from "../../dom";
import type { Snapshot } from "../part";

export interface Panel {
  name: string;
  element: HTMLElement;
  onOpen?(): void;
  onClose?(): void;
  show?(snapshot: Snapshot): void;
}

/** Shows an error of the page's own. */
export type Refuse = (why: string, errorPlace: HTMLElement) => void;

/** What goes wrong in a panel is said at its foot, in `errorPlace`. */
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
