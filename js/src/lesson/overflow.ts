// A box that scrolls, with a sign at each end beyond which there is more. Many systems hide their scrollbars.

import { element } from "../dom";
import { onResize } from "../lifetime";

/** Call `update` when what the scroller holds has changed. It measures the page. */
export function withOverflowSigns(name: string, scroller: HTMLElement, signal: AbortSignal) {
  const [above, below] = [sign("\u2191 more", -1), sign("\u2193 more", 1)];

  /** The keyboard scrolls the box itself, so a sign is for the pointer alone. */
  function sign(text: string, direction: number): HTMLElement {
    const node = element("span", "more", { "aria-hidden": "true", "data-direction": direction, hidden: "" }, text);
    node.addEventListener("click", () => scroller.scrollBy(0, (direction * scroller.clientHeight * 2) / 3));
    return node;
  }

  function update(): void {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    above.hidden = scrollTop < 1;
    below.hidden = scrollHeight - scrollTop - clientHeight <= 1;
  }

  scroller.addEventListener("scroll", update, { passive: true });
  onResize(scroller, signal, update);
  return { element: element("div", `overflow ${name}`, {}, scroller, above, below), update };
}
