// The Predict switch, and the line that asks, gives the verdict and keeps the score.

import type { Cell } from "../board/cells";
import { element, setText } from "../dom";
import { modeSwitch } from "./controls";
import { concealed, Quiz } from "./quiz";
import type { Lesson, State } from "./recording";

export function predict(onSwitch: (on: boolean) => void) {
  const { label, input } = modeSwitch("Predict", onSwitch);
  const [verdict, prompt, score] = [element("span", "verdict"), element("b", "prompt"), element("span", "score")];
  const node = element("p", "quiz", { role: "status" }, verdict, prompt, score);
  let quiz: Quiz | undefined;
  let question = "";

  /** Begins a new round if the switch is on, and otherwise ends the round. */
  function reset({ style, recordings }: Lesson): void {
    const [first, ...others] = recordings;
    quiz = input.checked ? new Quiz(first, style.words.done) : undefined;
    question = `${style.words.question} Click it${others.length ? ` on the board of ${first.name}` : ""}.`;
  }

  /** The step beyond which the stepper may not go from here. */
  const stopFrom = (step: number) => quiz?.nextFrom(step)?.asksAt;

  /** Takes a click as the answer, if a question is being asked. Gives the step to go on to. */
  function guess(cell: Cell, step: number): number {
    const asked = quiz?.nextFrom(step);
    if (asked?.asksAt !== step) return asked?.asksAt ?? step;
    quiz?.answer(asked, cell);
    return stopFrom(step) ?? asked.opensAt;
  }

  /** The state as it may be shown at this step. */
  function conceal(state: State, step: number): State {
    const asked = quiz?.nextFrom(step);
    return asked?.asksAt === step ? concealed(state, asked, question) : state;
  }

  /** Gives the cells to mark. */
  function show(step: number): { answer?: Cell; miss?: Cell } {
    const [stop, last] = [stopFrom(step), quiz?.last];
    let next = stop === step ? question : "Go on to the next question.";
    if (stop === undefined) next = "There are no more questions.";
    node.toggleAttribute("data-on", Boolean(quiz));
    node.dataset.right = String(last?.right ?? "");
    setText(verdict, last ? `${last.text} ` : "");
    setText(prompt, quiz ? `${next} ` : "");
    setText(score, quiz ? `Score: ${quiz.right} of ${quiz.answered}` : "");
    return last ? { answer: last.answer, miss: last.right ? undefined : last.guess } : {};
  }

  return { label, input, element: node, reset, stopFrom, guess, conceal, show };
}
