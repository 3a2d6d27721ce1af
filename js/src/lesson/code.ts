// A fill's code, with the line that has just run. Each line is a button that runs to it.

import { element, isHostKey } from "../dom";
import type { Recording } from "./recording";

export function code(onRunTo: (line: number) => void) {
  const node = element("div", "code", { role: "group" });
  let lines: HTMLElement[] = [];
  let source: string[] | undefined;

  function newLine(text: string, index: number, suspect: boolean): HTMLElement {
    const statement = text.trimStart();
    const indent = element("span", "indent", {}, text.slice(0, text.length - statement.length));
    const line = element("div", "line", {}, indent, element("span", "statement", {}, statement || " "));
    if (!statement) return line;
    Object.assign(line, { role: "button", tabIndex: -1, title: "Run to this line" });
    if (suspect) {
      line.dataset.suspect = "";
      line.title = "The checker points at this line. Run to it";
    }
    // A drag that selects some code also ends in a click.
    line.addEventListener("click", ({ detail }) => (detail > 1 || !getSelection()?.toString()) && onRunTo(index));
    return line;
  }

  /** Tab stops at one line only, and the arrows lead to the others. */
  function setTabStop(line: HTMLElement | undefined): void {
    node.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
    line?.setAttribute("tabindex", "0");
  }

  node.addEventListener("focusin", ({ target }) => setTabStop(target as HTMLElement));
  node.addEventListener("keydown", (event) => {
    if (isHostKey(event)) return;
    const focused = event.target as HTMLElement;
    const buttons = lines.filter((line) => line.role);
    const at = buttons.indexOf(focused);
    const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
    if (to !== undefined) buttons[to]?.focus();
    else if (event.key === "Enter" || event.key === " ") onRunTo(lines.indexOf(focused));
    else return;
    event.preventDefault();
  });

  /** Scrolls the code, never the page, until the line and its neighbours are in sight. */
  function bringIntoSight({ offsetTop, offsetHeight }: HTMLElement): void {
    const lowest = offsetTop + 2 * offsetHeight - node.clientHeight;
    node.scrollTop = Math.min(Math.max(node.scrollTop, lowest), offsetTop - offsetHeight);
  }

  function show(recording: Recording, line: number): void {
    if (source !== recording.source) {
      source = recording.source;
      lines = source.map((text, index) => newLine(text, index, index === recording.suspect));
      node.hidden = lines.length === 0;
      node.setAttribute("aria-label", `Code of ${recording.name}`);
      node.replaceChildren(...lines);
    }
    node.querySelector("[aria-current]")?.removeAttribute("aria-current");
    lines[line]?.setAttribute("aria-current", "step");
    if (!node.matches(":focus-within")) setTabStop(lines[line] ?? lines.find((each) => each.role));
    const telling = lines[line] ?? lines[recording.suspect];
    if (telling) bringIntoSight(telling);
  }

  return { element: node, show };
}
