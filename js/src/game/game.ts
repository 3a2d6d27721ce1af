// The Minesweeper widget, put together from its parts.

import type { AnyModel } from "@anywidget/types";
import { button, element, frame } from "../dom";
import { connect, listen } from "../kernel";
import { stepper } from "../lesson/stepper";
import { aids, notes } from "./aids";
import { field } from "./field";
import { header } from "./header";
import type { Send, Snapshot } from "./snapshot";
import { toolbar } from "./toolbar";
import { exporter, importer } from "./transfer";

export function renderGame(model: AnyModel, signal: AbortSignal): HTMLElement {
  const kernel = connect(model, signal);
  const snapshot = (): Snapshot => model.get("_snapshot");
  const cellSize = (): number => model.get("cell_size");
  const send: Send = (message) => kernel.send({ ...message, game: snapshot().game });

  const [exported, imported] = [exporter(send), importer(send, kernel.refuse)];
  const below = aids(send, [exported.opener, imported.opener]);
  const board = field(snapshot(), send, { cellSize, flagMode: below.flagMode }, signal);
  const parts = [toolbar(send), header(send, signal), board, below, exported, imported, notes()];

  function show(): void {
    for (const part of parts) part.show(snapshot());
  }

  listen(model, "change:_snapshot", signal, show);
  listen(model, "change:cell_size", signal, show);
  listen(model, "msg:custom", signal, (content: { export: string }) => exported.receive(content.export));
  show();
  send({ type: "hello" }); // The snapshot at hand may be old, and so may its clock.

  const game = frame("game", "Minesweeper", ...parts.map((part) => part.element), kernel.element);
  return element("div", "root", {}, game, replay(model, send, game, signal));
}

/** The place where a replay of the last flood opens. */
function replay(model: AnyModel, send: Send, game: HTMLElement, signal: AbortSignal): HTMLElement {
  const place = element("div", "");
  let open = new AbortController();

  function show(): void {
    open.abort();
    open = new AbortController();
    if (place.matches(":focus-within")) game.focus();
    place.replaceChildren();
    if (!model.get("_replay")) return;
    const close = button("Close replay", () => send({ type: "replay", on: false }));
    const player = stepper({ extras: [close] }, open.signal);
    player.load(JSON.parse(model.get("_replay")), 0, model.get("cell_size"));
    place.append(player.element);
    if (game.matches(":focus-within")) player.begin();
  }

  signal.addEventListener("abort", () => open.abort());
  listen(model, "change:_replay", signal, show);
  show();
  return place;
}
