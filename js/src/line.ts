// Which of a view's gestures Python has yet to answer, and what that says about the kernel.

import type { Envelope } from "./protocol";
import { timer } from "./timer";

export const PATIENCE = 700;

/** A silent kernel is "busy" if it has answered this view before. If not, there may be no kernel at all. */
export type LineState = "live" | "busy" | "unheard" | "gone";

interface Sent<Gesture> {
  gesture: Gesture;
  serial: number;
  onAnswer(): void;
}

export class Line<Gesture> {
  state: LineState = "live";
  private sent: Sent<Gesture>[] = [];
  private serial = 0;
  private heard = false;
  private readonly sender = Math.random().toString(36).slice(2, 10);
  private readonly patience: ReturnType<typeof timer>;

  constructor(
    private readonly post: (message: Gesture & Envelope) => void,
    private readonly onChange: () => void,
    signal: AbortSignal,
  ) {
    this.patience = timer(signal);
  }

  /** Oldest first. */
  get unanswered(): Gesture[] {
    return this.sent.map(({ gesture }) => gesture);
  }

  send(gesture: Gesture, onAnswer: () => void = () => {}): void {
    if (this.state === "gone") {
      this.onChange();
      return;
    }
    const serial = ++this.serial;
    try {
      this.post({ ...gesture, sender: this.sender, serial });
    } catch {
      this.cut();
      return;
    }
    this.sent.push({ gesture, serial, onAnswer });
    if (!this.patience.isSet()) this.wait();
    this.onChange();
  }

  /** Takes a snapshot's last answered serial of each sender. A state saved by the first release has none. */
  receive(answered: Record<string, number> = {}): void {
    const last = answered[this.sender] ?? 0;
    const done = this.sent.filter(({ serial }) => serial <= last);
    this.sent = this.sent.slice(done.length);
    if (done.length) {
      this.heard = true;
      this.patience.stop();
      if (this.sent.length) this.wait();
      else this.state = "live";
    }
    this.onChange();
    for (const { onAnswer } of done) onAnswer();
  }

  /** The kernel is known to be gone, so nothing that was sent will be answered. */
  cut(): void {
    this.patience.stop();
    this.sent = [];
    this.state = "gone";
    this.onChange();
  }

  private wait(): void {
    this.patience.set(PATIENCE, () => {
      this.state = this.heard ? "busy" : "unheard";
      this.onChange();
    });
  }
}
