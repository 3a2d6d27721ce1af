// Which of a view's gestures Python has yet to answer, and what that says about the kernel.

import { timer } from "./lifetime";
import type { Envelope } from "./protocol";

/** The milliseconds that a gesture may go unanswered before the player is told. */
export const PATIENCE = 700;

/** What a view knows of its kernel. A silent one is "busy" if it has answered before, and "unheard" if not. */
export type KernelState = "live" | "busy" | "unheard" | "gone";

interface Sent<Gesture> {
  gesture: Gesture;
  serial: number;
  onAnswer(): void;
}

/** The gestures that one view has sent, numbered and timed, and kept until a snapshot answers them. */
export class Outbox<Gesture> {
  state: KernelState = "live";
  /** The gestures that will never be answered, since the kernel is gone. */
  readonly dropped: Gesture[] = [];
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

  /** The gestures that wait for an answer, oldest first. */
  get unanswered(): Gesture[] {
    return this.sent.map(({ gesture }) => gesture);
  }

  send(gesture: Gesture, onAnswer: () => void = () => {}): void {
    this.sent.push({ gesture, serial: ++this.serial, onAnswer });
    if (!this.tell(gesture)) {
      this.close();
      return;
    }
    if (!this.patience.isSet()) this.wait();
    this.onChange();
  }

  /** Sends a message without waiting for an answer. Returns whether it could be sent. */
  tell(gesture: Gesture): boolean {
    if (this.state === "gone") return false;
    try {
      this.post({ ...gesture, sender: this.sender, serial: this.serial, made_at: performance.now() / 1000 });
      return true;
    } catch {
      return false;
    }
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

  /** Gives up on all that was sent, since the kernel is known to be gone. */
  close(): void {
    this.patience.stop();
    this.dropped.push(...this.unanswered);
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
