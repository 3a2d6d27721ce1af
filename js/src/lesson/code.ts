// A fill's code, with the line that has just run. Each line is a button that runs to it.

import { scrollToShow } from "../board/grid";
import { element } from "../dom";
import { isHostKey } from "../frame";
import { withOverflowSigns } from "./overflow";
import type { Recording, SourceLine, State } from "./recording";

/** The line to light up. */
export interface Spot {
  line: number;
  /** Whether it is the line at which an outer call waits. */
  waits?: boolean;
  decided?: State["decided"];
}

/** What shows a fill's code. One that is elsewhere on the page, as the site's editor is, has no `element`. */
export interface Listing {
  element?: HTMLElement;
  show(recording: Recording, spot: Spot): void;
  bringIntoSight(): void;
}

export type NewListing = (onRunTo: (line: number) => void, signal: AbortSignal) => Listing;

const MARGIN = 34; // In pixels: two rows of code on each side of the current line.

export function code(onRunTo: (line: number) => void, signal: AbortSignal): Listing {
  const node = element("div", "code", { role: "group" });
  const box = withOverflowSigns("listing", node, signal);
  let lines: HTMLElement[] = [];
  let source: SourceLine[] = [];
  let lit = -1;
  const suspect = () => lines.find((each) => "suspect" in each.dataset);

  function newLine(text: SourceLine, index: number, isSuspect: boolean): HTMLElement {
    const line = element("div", "line", { "data-number": text.number || "" }, ...spansOf(text));
    if (!line.textContent?.trim()) return line;
    Object.assign(line, { role: "button", tabIndex: -1, title: "Run to this line" });
    if (isSuspect) {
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

  node.addEventListener("scroll", hideFragments, { passive: true });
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

  function light(index: number, spot?: Spot): void {
    const [line, text] = [lines[index], source[index]];
    if (!line || !text) return;
    line.ariaCurrent = spot ? "step" : null;
    line.toggleAttribute("data-waits", spot?.waits === true);
    if (spot?.decided || line.querySelector("[data-decided]")) line.replaceChildren(...spansOf(text, spot?.decided));
  }

  function show(recording: Recording, spot: Spot): void {
    if (source !== recording.source) {
      source = recording.source;
      lines = source.map((text, index) => newLine(text, index, index === recording.suspect));
      node.setAttribute("aria-label", `Code of ${recording.name}`);
      node.style.setProperty("--msw-digits", `${String(Math.max(...source.map(({ number }) => number))).length}ch`);
      node.style.setProperty("--msw-indent", `${200 / indentUnit(source)}%`);
      node.replaceChildren(...lines);
    }
    box.element.hidden = lines.length === 0;
    light(lit);
    lit = spot.line;
    light(lit, spot);
    if (!node.matches(":focus-within")) setTabStop(lines[lit] ?? lines.find((each) => each.role));
  }

  /** A line that wraps can be partly beyond an edge or under the suspect line. The rest of it would only mislead. */
  function hideFragments(): void {
    const { top, bottom } = node.getBoundingClientRect();
    const pinned = suspect()?.getBoundingClientRect();
    const edges = pinned ? [top, bottom, pinned.top, pinned.bottom] : [top, bottom];
    const isCut = (rect: DOMRect) => edges.some((edge) => rect.top + 1 < edge && edge < rect.bottom - 1);
    const rects = lines.map((line) => line.getBoundingClientRect());
    for (const [index, rect] of rects.entries()) {
      const couldShowWhole = rect.height <= bottom - top - (pinned?.height ?? 0);
      lines[index]?.toggleAttribute("data-fragment", index !== lit && couldShowWhole && isCut(rect));
    }
  }

  /** Scrolls the code, never the page, to the current line. The suspect line sticks to an edge, and so stays in sight. */
  function bringIntoSight(): void {
    const line = lines[lit];
    const margin = MARGIN + (suspect()?.offsetHeight ?? 0);
    if (line)
      node.scrollTop = scrollToShow(node.scrollTop, node.clientHeight, line.offsetTop, line.offsetHeight, margin);
    hideFragments();
    box.update();
  }

  return { element: box.element, show, bringIntoSight };
}

const textOf = ({ tokens }: SourceLine) => tokens.map(([, text]) => text).join("");
export const lettersIn = (line: SourceLine) => textOf(line).length - indentOf(line) / 2;
const indentOf = (line: SourceLine) => Math.max(textOf(line).search(/\S/), 0);
/** How many spaces make one level of indent: two or four. */
const indentUnit = (source: SourceLine[]) => (source.some((line) => indentOf(line) === 2) ? 2 : 4);

/** A browser would wrap a line inside `->`, or between the brackets of `grid[r][c]`, so those are held together. */
const withJoints = (text: string) =>
  text.split(/(->|\]\[)/).map((each, index) => (index % 2 ? element("span", "joint", {}, each) : each));

/** A line's indent and its statement. */
function spansOf(line: SourceLine, decided?: State["decided"]): HTMLElement[] {
  return [element("span", "indent", {}, textOf(line).slice(0, indentOf(line))), statementOf(line, decided)];
}

/** A line's statement in syntax colours, with the part that decided a condition marked. */
export function statementOf(line: SourceLine, decided?: State["decided"]): HTMLElement {
  const [text, indent] = [textOf(line), indentOf(line)];

  function between(start: number, end: number): HTMLElement[] {
    let at = 0;
    return line.tokens.flatMap(([kind, token]) => {
      const piece = token.slice(Math.max(start - at, 0), Math.max(end - at, 0));
      at += token.length;
      return piece ? element("span", "", kind ? { "data-token": kind } : {}, ...withJoints(piece)) : [];
    });
  }

  const start = decided ? text.indexOf(decided.part) : -1;
  let pieces = between(indent, text.length);
  if (decided && start >= 0) {
    const end = start + decided.part.length;
    const part = element("span", "", { "data-decided": String(decided.value) }, ...between(start, end));
    pieces = [...between(indent, start), part, ...between(end, text.length)];
  }
  return element("span", "statement", {}, ...pieces);
}
