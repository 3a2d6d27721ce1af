// The list of the calls under way, outermost first. A deep stack folds in the middle.

import { element } from "../dom";
import type { Call, SourceLine } from "./recording";

export function callList(onPick: (index: number) => void) {
  const list = element("ol", "", { "aria-label": "Calls" });
  const depth = element("span", "faint");
  const node = element("div", "calls", {}, element("div", "heading", {}, element("b", "", {}, "Calls"), depth), list);

  /** It has at most so many `rows`, until the fold is opened. */
  function show(calls: Call[], source: SourceLine[], rows: number): void {
    function item({ name, arguments: given, line }: Call, index: number): HTMLElement {
      const text = `${name}(${given})`;
      const where = element("span", "faint", {}, source[line] ? ` line ${source[line].number}` : "");
      const attributes = { title: text, "data-call": index, "aria-pressed": String(index === calls.length - 1) };
      return row(attributes, () => pick(index), element("span", "signature", {}, text), where);
    }

    const items = (start: number, end: number) => calls.slice(start, end).map((call, at) => item(call, start + at));
    const head = Math.round(rows / 4);
    const folded = calls.length - rows + 1;
    const hadFocus = list.matches(":focus-within");
    depth.textContent = calls.length ? ` ${calls.length.toLocaleString("en")} deep` : " none";
    if (calls.length <= rows) list.replaceChildren(...items(0, rows));
    else {
      const fold = row({ "data-fold": "" }, unfold, `\u2026 ${folded.toLocaleString("en")} more calls \u2026`);
      list.replaceChildren(...items(0, head), fold, ...items(head + folded, calls.length));
    }
    // The focus must not go down with the old rows, or the next key would be the notebook's.
    if (hadFocus) (buttonOf(calls.length - 1) ?? node.closest<HTMLElement>(".msw-frame"))?.focus();

    function unfold(): void {
      list.replaceChildren(...items(0, calls.length));
      buttonOf(head)?.focus();
    }
  }

  const buttonOf = (index: number) => list.querySelector<HTMLElement>(`[data-call="${index}"]`);

  function pick(index: number): void {
    list.querySelector('[aria-pressed="true"]')?.setAttribute("aria-pressed", "false");
    buttonOf(index)?.setAttribute("aria-pressed", "true");
    onPick(index);
  }

  return { element: node, show };
}

function row(attributes: Record<string, string | number>, onClick: () => void, ...content: (Node | string)[]) {
  const item = element("li", "", {}, element("button", "call", { type: "button", ...attributes }, ...content));
  item.addEventListener("click", onClick);
  return item;
}
