// The one menu, for what is seldom used. It shows one of its panels at a time.

import { button, element, sheet } from "../../dom";
import type { ExportReply, TimesReply } from "../../protocol";
import type { Send, Snapshot } from "../part";
import { exporter } from "./export";
import { help } from "./help";
import { importer } from "./import";
import type { Panel, Refuse } from "./panel";
import { bestTimes } from "./times";

export function menu(send: Send, refuse: Refuse) {
  const [times, exported] = [bestTimes(send), exporter(send, () => choose(undefined))];
  const panels = [help(), times, exported, importer(send, refuse, close)];
  const toggleOf = (panel: Panel) => button(panel.name, () => choose(panel === chosen ? undefined : panel));
  const toggles = new Map(panels.map((panel) => [panel, toggleOf(panel)]));
  const shelf = element("div", "bar", {}, ...toggles.values());
  const node = sheet("menu", "More", close, shelf, ...panels.map((panel) => panel.element));
  const opener = button("Menu", () => (node.hidden ? setOpen(true) : close()));
  let chosen: Panel | undefined;

  function setOpen(open: boolean): void {
    if (node.matches(":focus-within")) opener.focus();
    node.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
    if (open) shelf.querySelector("button")?.focus();
  }

  function close(): void {
    choose(undefined);
    setOpen(false);
  }

  function choose(next: Panel | undefined): void {
    const last = chosen;
    chosen = next;
    if (last?.element.matches(":focus-within")) toggles.get(last)?.focus();
    for (const [panel, toggle] of toggles) {
      panel.element.hidden = panel !== next;
      toggle.setAttribute("aria-expanded", String(panel === next));
    }
    last?.onClose?.();
    next?.onOpen?.();
    if (next) node.scrollIntoView({ block: "nearest" });
  }

  function show(snapshot: Snapshot): void {
    for (const panel of panels) panel.show?.(snapshot);
  }

  /** Every view gets the reply that one of them asked for. */
  function receive(reply: ExportReply | TimesReply): void {
    if ("export" in reply) exported.receive(reply.export);
    else times.receive(reply);
  }

  opener.setAttribute("aria-haspopup", "dialog");
  close();
  return { element: node, opener, shelf, close, show, receive };
}
