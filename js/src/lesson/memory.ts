// What a run holds at one step: its variables, its containers of cells, and all that it has printed.

import { element, setText } from "../dom";
import { CALLS, type Container, type State, type Variable } from "./recording";

const ENDS_SHOWN = 8; // Of a long container, this many items at each end.
const ORDERS: Record<string, string> = { list: "first to last", deque: "front to back", [CALLS]: "newest last" };

export function memory() {
  const variables = element("div", "variables", { role: "group", "aria-label": "Variables" });
  const containers = element("div", "stack");
  const printed = element("div", "printed", { role: "group", "aria-label": "Printed", tabindex: 0 });
  const output = element("div", "", {}, element("b", "", {}, "Printed so far"), printed);

  function show(state: State): void {
    variables.replaceChildren(...state.variables.map(variable));
    // The call stack says little about a loop, so it shows last, and only while a helper runs.
    const marked = state.containers.filter(({ role }) => role !== "none");
    const others = state.containers.filter(({ role, items }) => role === "none" && items.length > 1);
    containers.replaceChildren(...[...marked, ...others].map(container));
    output.hidden = !state.printed;
    if (printed.textContent === state.printed) return;
    setText(printed, state.printed);
    printed.scrollTop = printed.scrollHeight;
  }

  return { element: element("div", "stack", {}, variables, output, containers), show };
}

function variable({ name, value, changed }: Variable): HTMLElement {
  const text = [element("b", "", {}, name), ` = ${value}`];
  if (!changed) return element("span", "variable", { "data-variable": name }, ...text);
  return element("mark", "variable", { "data-variable": name, "data-changed": "", title: "Just changed" }, ...text);
}

function container({ name, kind, role, items }: Container): HTMLElement {
  const hidden = items.length - 2 * ENDS_SHOWN;
  const texts = items.map(([text]) => text);
  if (hidden > 1) texts.splice(ENDS_SHOWN, hidden, `\u2026 ${hidden} more \u2026`);
  const about = [name === kind ? "" : kind, ORDERS[kind], `holds ${items.length}`].filter(Boolean).join(", ");
  return element(
    "div",
    "container",
    { "data-name": name, "data-role": role },
    element("div", "", {}, element("b", "", {}, name), ` ${about}`),
    element("div", "chips", {}, ...texts.map((text) => element("span", "chip", {}, text))),
  );
}
