// A stand-in for anywidget's model, through which the widget's own front end talks to Python in a worker.

import type { AnyModel } from "@anywidget/types";

export type State = Record<string, unknown>;

/** What Python gives for a message: a reply, if the message asked for one, and then the widget's state. */
export interface Update {
  reply?: unknown;
  state: State;
}

type Callback = (content?: unknown) => void;
type Draw = (model: AnyModel, signal: AbortSignal) => HTMLElement;

export class Model {
  private readonly callbacks = new Map<string, Set<Callback>>();
  private view = new AbortController();

  /** `height` is the room that the page has for the widget. */
  constructor(
    private readonly state: State,
    height: number,
    private readonly answer: (message: unknown) => Promise<Update>,
  ) {
    this.resize(height);
  }

  resize(height: number): void {
    if (height !== (this.get("_page") as { height: number } | undefined)?.height) this.set("_page", { height });
  }

  /** Draws a view in `parent`, in place of the one before. */
  render(parent: HTMLElement, draw: Draw): void {
    this.close();
    this.view = new AbortController();
    const node = parent.appendChild(draw(this as unknown as AnyModel, this.view.signal));
    this.view.signal.onabort = () => node.remove();
  }

  /** Takes the view off the page. */
  close(): void {
    this.view.abort();
  }

  get(key: string): unknown {
    return this.state[key];
  }

  set(key: string, value: unknown): void {
    this.update({ [key]: value });
  }

  /** Nothing in the worker reads what a view sets. */
  save_changes(): void {}

  on(event: string, callback: Callback): void {
    this.callbacks.set(event, (this.callbacks.get(event) ?? new Set()).add(callback));
  }

  off(event: string, callback: Callback): void {
    this.callbacks.get(event)?.delete(callback);
  }

  async send(message: unknown): Promise<void> {
    const { reply, state } = await this.answer(message);
    if (reply) this.emit("msg:custom", reply);
    this.update(state);
  }

  /** All keys change before any callback runs, as in a notebook. */
  update(state: State): void {
    const changed = Object.keys(state).filter((key) => state[key] !== this.state[key]);
    Object.assign(this.state, state);
    for (const key of changed) this.emit(`change:${key}`);
  }

  private emit(event: string, content?: unknown): void {
    for (const callback of [...(this.callbacks.get(event) ?? [])]) callback(content);
  }
}
