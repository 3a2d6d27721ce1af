// A stand-in for anywidget's model, through which the widget's own front end talks to Python in a worker.

import type { AnyModel } from "@anywidget/types";
import widget from "../src/widget";

export type State = Record<string, unknown>;

/** What Python gives for a message: a reply, if the message asked for one, and then the widget's state. */
export interface Update {
  reply?: unknown;
  state: State;
}

type Callback = (content?: unknown) => void;

export class Model {
  private readonly callbacks = new Map<string, Set<Callback>>();

  /** `height` is the room that the page has for the widget. */
  constructor(
    private readonly state: State,
    height: number,
    private readonly answer: (message: unknown) => Promise<Update>,
  ) {
    this.resize(height);
  }

  resize(height: number): void {
    this.set("_page", { height });
  }

  /** Draws the widget in `parent`. Gives a function that ends that view. */
  render(parent: HTMLElement): () => void {
    return widget.render({ model: this as unknown as AnyModel, el: parent });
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
  private update(state: State): void {
    const changed = Object.keys(state).filter((key) => state[key] !== this.state[key]);
    Object.assign(this.state, state);
    for (const key of changed) this.emit(`change:${key}`);
  }

  private emit(event: string, content?: unknown): void {
    for (const callback of [...(this.callbacks.get(event) ?? [])]) callback(content);
  }
}
