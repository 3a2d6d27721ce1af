// What a run holds at one step: a call's variables, the containers of cells, and all that it has printed.

import { element, setText } from "../dom";
import { withOverflowSigns } from "./overflow";
import type { Container, State, Variable } from "./recording";

const LETTER_WIDTH = 6.7; // In pixels, as are the next two. They are those of code.css.
const CHIP_EDGES = 11;
const FOLD_WIDTH = 45;
const LONG_VALUE = 12; // In letters. Longer values go last, or a table of moves would push the rest out of sight.
const ORDERS: Record<string, string> = { list: "first to last", deque: "front to back" };

/** The list of `calls` stands first, so that it stays put when picking one changes the variables. */
export function memory(calls: HTMLElement, signal: AbortSignal) {
  const variables = element("div", "variables", { role: "group", "aria-label": "Variables" });
  const scope = element("div", "scope", {}, heading("Variables"), variables);
  const [waiting, others] = [element("div", "containers"), element("div", "containers")];
  const printed = element("div", "printed", { role: "group", "aria-label": "Printed", tabindex: 0 });
  const output = element("div", "", {}, heading("Printed so far"), printed);
  const node = element("div", "memory", { role: "group", "aria-label": "Memory", tabindex: 0 });
  node.append(calls, waiting, scope, others, output);
  const box = withOverflowSigns("held", node, signal);

  /** The items of a container take a row of this `width`, or two if they are cells that wait. */
  function show(state: State, held: Variable[], width: number): void {
    const isLong = ({ value }: Variable) => Number(value.length > LONG_VALUE);
    variables.replaceChildren(...held.toSorted((one, other) => isLong(one) - isLong(other)).map(variable));
    scope.hidden = held.length === 0;
    const waits = ({ role }: Container) => role === "waiting";
    waiting.replaceChildren(...state.containers.filter(waits).map((each) => container(each, width, 2)));
    others.replaceChildren(...state.containers.filter((each) => !waits(each)).map((each) => container(each, width, 1)));
    output.hidden = !state.printed;
    if (printed.textContent === state.printed) return;
    setText(printed, state.printed);
    printed.scrollTop = printed.scrollHeight;
  }

  return { element: box.element, show, showOverflow: box.update };
}

const heading = (text: string) => element("div", "heading", {}, element("b", "", {}, text));

function variable({ name, value, changed }: Variable): HTMLElement {
  const text = [element("b", "", {}, name), ` = ${value}`];
  if (!changed) return element("span", "variable", { "data-variable": name }, ...text);
  return element("mark", "variable", { "data-variable": name, "data-changed": "", title: "Just changed" }, ...text);
}

function container({ name, kind, role, items }: Container, width: number, rows: number): HTMLElement {
  const count = `${items.length.toLocaleString("en")} ${items.length === 1 ? "item" : "items"}`;
  const about = [kind, count, items.length > 1 && ORDERS[kind]].filter(Boolean);
  const title = [element("b", "name", {}, name), element("span", "faint", {}, ` ${about.join(", ")}`)];
  return element(
    "div",
    "container",
    { "data-name": name, "data-role": role },
    element("div", "heading", {}, ...title),
    element("div", "chips", {}, ...chipsOf(items, width, rows)),
  );
}

/** A container with no heading: its name, and then its items. */
export function chipsInRows({ name, role, items }: Container, width: number, rows: number): HTMLElement {
  const chips = chipsOf(items, width - (name.length + 1) * LETTER_WIDTH, rows);
  const content = chips.length ? chips : [element("span", "faint", {}, "none")];
  const parts = [element("b", "name", {}, name), element("div", "chips", {}, ...content)];
  return element("div", "queue", { "data-name": name, "data-role": role }, ...parts);
}

/** As many items as fit, taken from both ends, since that is where a queue and a stack change. */
function chipsOf(items: Container["items"], width: number, rows: number): HTMLElement[] {
  const letters = Math.max(items[0]?.[0].length ?? 0, items.at(-1)?.[0].length ?? 0) + 0.5;
  const inRow = (room: number) => Math.floor(room / (letters * LETTER_WIDTH + CHIP_EDGES));
  const chips = (some: Container["items"]) => some.map(([text]) => element("span", "chip", {}, text));
  if (items.length <= Math.max(rows * inRow(width), 2)) return chips(items);
  const kept = Math.max((rows - 1) * inRow(width) + inRow(width - FOLD_WIDTH), 2);
  const fold = element("span", "faint", {}, `+${items.length - kept}`);
  return [...chips(items.slice(0, Math.ceil(kept / 2))), fold, ...chips(items.slice(-Math.floor(kept / 2)))];
}
