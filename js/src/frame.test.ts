import { expect, test } from "vitest";
import { isHostKey } from "./frame";

function pressed(keys: string): KeyboardEvent {
  const held = keys.split("+");
  const modifiers = ["shift", "ctrl", "meta", "alt"].map((name) => [`${name}Key`, held.includes(name)]);
  return { key: held.at(-1), ...Object.fromEntries(modifiers) };
}

test.each(["shift+Enter", "ctrl+Enter", "alt+Enter", "ctrl+s", "meta+S", "meta+c", "ctrl+v", "ctrl+a"])(
  "%s is the notebook's",
  (keys) => expect(isHostKey(pressed(keys))).toBe(true),
);

test.each(["Enter", "d", "s", "shift+M", "ctrl+End", "ctrl+z"])("%s is ours", (keys) =>
  expect(isHostKey(pressed(keys))).toBe(false),
);
