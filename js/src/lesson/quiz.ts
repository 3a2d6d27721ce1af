// One round of Predict: the questions that are still open, and the score.

import type { Cell } from "../board/cells";
import { judge, type Question, questionsOf } from "./questions";
import type { Recording } from "./recording";

export class Quiz {
  right = 0;
  answered = 0;
  last?: ReturnType<typeof judge> & { guess: Cell };
  private open: Question[];

  /** `done` is the problem's word for an open cell. */
  constructor(
    private readonly recording: Recording,
    private readonly done: string,
  ) {
    this.open = questionsOf(recording);
  }

  /** The next question from this step on. The stepper goes no further until it is answered. */
  nextFrom(step: number): Question | undefined {
    return this.open.find((question) => question.asksAt >= step);
  }

  answer(question: Question, guess: Cell): void {
    this.open = this.open.filter((each) => each !== question);
    this.last = { ...judge(this.recording, question, guess, this.done), guess };
    this.answered++;
    if (this.last.right) this.right++;
  }
}
