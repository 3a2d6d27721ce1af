// Builders of elements and controls. Text always goes in as text, never as HTML.

type Attributes = Record<string, string | number>;

/** An element. `name` holds its classes, without their prefix. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  name: string,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (name) node.className = name.replace(/\S+/g, "msw-$&"); // The styles are global, so every class has a prefix.
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

export function button(text: string, onClick: () => void): HTMLButtonElement {
  const node = element("button", "button", { type: "button" }, text);
  node.addEventListener("click", () => isEnabled(node) && onClick());
  return node;
}

export function iconButton(icon: string, label: string, onClick: () => void): HTMLButtonElement {
  const node = button("", onClick);
  setIcon(node, icon, label);
  return node;
}

export function setIcon(node: HTMLElement, icon: string, label: string): void {
  node.dataset.icon = icon;
  node.title = label;
  node.setAttribute("aria-label", label);
}

/** Enables or disables a button. Unlike with `disabled`, it keeps the focus away from the notebook. */
export function setEnabled(node: HTMLElement, enabled: boolean): void {
  if (isEnabled(node) !== enabled) node.setAttribute("aria-disabled", String(!enabled));
}

function isEnabled(node: HTMLElement): boolean {
  return node.getAttribute("aria-disabled") !== "true";
}

/** Sets an element's text. It writes only a change, so that a live region does not speak twice. */
export function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** The text in pieces, so that a line does not break inside a cell's name. */
export function withWholeCells(text: string): (Node | string)[] {
  const pieces = text.split(/(\(\d+, \d+\))/);
  return pieces.map((piece, index) => (index % 2 ? element("span", "cell-name", {}, piece) : piece)).filter(Boolean);
}

/** Sets a `data-` attribute. It writes only a change, which spares the browser a restyling. */
export function setData(node: HTMLElement, name: string, value: string): void {
  if (node.dataset[name] !== value) node.dataset[name] = value;
}

/** Hides or shows an element. If it had the focus the frame takes that, or the next key would be the notebook's. */
export function setHidden(node: HTMLElement, hidden: boolean): void {
  if (node.hidden === hidden) return;
  if (hidden && node.matches(":focus-within")) {
    node.parentElement?.closest<HTMLElement>(".msw-frame")?.focus({ preventScroll: true });
  }
  node.hidden = hidden;
}

/** Drops the second half of a double click, if the first took its button away and left another control in its place. */
export function ignoreStrayClicks(within: HTMLElement): void {
  let last: { control: Element; box: DOMRect } | undefined;

  function onClick(click: MouseEvent): void {
    const control = (click.target as Element).closest("button, label");
    if (click.detail > 1 && last && control !== last.control && isIn(last.box, click)) {
      click.preventDefault();
      click.stopPropagation();
    } else {
      last = control ? { control, box: control.getBoundingClientRect() } : undefined;
    }
  }

  within.addEventListener("click", onClick, { capture: true });
}

function isIn({ left, right, top, bottom }: DOMRect, { clientX, clientY }: MouseEvent): boolean {
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
}

/** A box that opens inside a frame. It starts hidden, and Escape closes it. */
export function sheet(name: string, label: string, close: () => void, ...children: Node[]): HTMLElement {
  const node = element("div", `stack sheet ${name}`, { role: "dialog", "aria-label": label, hidden: "" }, ...children);
  node.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  });
  return node;
}

/** A switch with its label. */
export function toggle(text: string, onChange: (on: boolean) => void) {
  const input = element("input", "", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => onChange(input.checked));
  return { label: element("label", "toggle", {}, input, text), input };
}

/** A drop-down list. */
export function select(label: string, options: [value: string, text: string][], onChange: (value: string) => void) {
  const choices = options.map(([value, text]) => element("option", "", { value }, text));
  const node = element("select", "field", { "aria-label": label, title: label }, ...choices);
  node.addEventListener("change", () => onChange(node.value));
  return node;
}
