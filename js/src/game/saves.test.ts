import { expect, test } from "vitest";
import { fileOf } from "./saves";

test("MBF is saved as the bytes that its hex stands for", async () => {
  const file = fileOf("mbf", "1e 10 00 63");
  expect([file.name, ...new Uint8Array(await file.arrayBuffer())]).toEqual(["minesweeper.mbf", 30, 16, 0, 99]);
});

test("any other format is saved as its text", async () => {
  const file = fileOf("save", "1e 10");
  expect([file.name, await file.text()]).toEqual(["minesweeper.txt", "1e 10"]);
});
