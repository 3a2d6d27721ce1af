// The row or column numbers beside a grid, since sentences name cells by them.

import { element } from "../dom";
import { keepOnly } from "./children";

const DIGIT_WIDTH = 6.5;
const LINE_HEIGHT = 11;

/** Where cells are too small for a number each, every second, fifth or tenth has one. */
export function numberEvery(side: number, needed: number): number {
  return [1, 2, 5].find((step) => step * side >= needed) ?? 10;
}

export const widthOfNumbers = (count: number): number => Math.ceil(String(count - 1).length * DIGIT_WIDTH) + 4;

export class Ruler {
  readonly element: HTMLElement;
  private readonly numbers = new Map<number, { node: HTMLElement }>();
  private side = 0;
  private every = 1;

  constructor(private readonly along: "rows" | "cols") {
    this.element = element("div", `ruler ruler-${along}`, { "aria-hidden": "true" });
  }

  reset(count: number, side: number): void {
    const width = widthOfNumbers(count);
    this.side = side;
    this.every = numberEvery(side, this.along === "rows" ? LINE_HEIGHT : width);
    this.numbers.clear();
    this.element.replaceChildren();
    this.element.style.cssText = `--msw-side: ${side}px; width: ${this.along === "rows" ? width : count * side}px`;
  }

  draw(indexes: number[]): void {
    const numbered = indexes.filter((index) => index % this.every === 0);
    keepOnly(this.element, this.numbers, numbered, (index) => {
      const node = element("span", "", { "data-number": index });
      node.style[this.along === "rows" ? "top" : "left"] = `${index * this.side}px`;
      return { node };
    });
  }
}
