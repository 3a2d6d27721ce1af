// src/timer.ts
function timer(signal) {
  let id;
  const stop = () => {
    clearTimeout(id);
    id = void 0;
  };
  signal.addEventListener("abort", stop);
  return {
    stop,
    isSet: () => id !== void 0,
    set(milliseconds, action) {
      stop();
      if (signal.aborted) return;
      id = setTimeout(() => {
        id = void 0;
        action();
      }, milliseconds);
    }
  };
}

// src/dom.ts
function element(tag, name, attributes = {}, ...children) {
  const node = document.createElement(tag);
  if (name) node.className = name.replace(/\S+/g, "msw-$&");
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}
function button(text, onClick) {
  const node = element("button", "button", { type: "button" }, text);
  node.addEventListener("click", () => isEnabled(node) && onClick());
  return node;
}
function iconButton(icon, label, onClick) {
  const node = button("", onClick);
  setIcon(node, icon, label);
  return node;
}
function setIcon(node, icon, label) {
  node.dataset.icon = icon;
  node.title = label;
  node.setAttribute("aria-label", label);
}
function setEnabled(node, enabled) {
  if (isEnabled(node) !== enabled) node.setAttribute("aria-disabled", String(!enabled));
}
function isEnabled(node) {
  return node.getAttribute("aria-disabled") !== "true";
}
function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
function toggle(text, onChange) {
  const input = element("input", "", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => onChange(input.checked));
  return { label: element("label", "toggle", {}, input, text), input };
}
function select(label, options, onChange) {
  const choices = options.map(([value, text]) => element("option", "", { value }, text));
  const node = element("select", "field", { "aria-label": label, title: label }, ...choices);
  node.addEventListener("change", () => onChange(node.value));
  return node;
}
var SUPPRESS = "data-lm-suppress-shortcuts";
var runsCell = (event) => event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
function isHostKey(event) {
  return runsCell(event) || (event.ctrlKey || event.metaKey) && /^[scva]$/i.test(event.key);
}
function frame(name, label, ...children) {
  const attributes = { role: "group", "aria-label": label, tabindex: -1 };
  const node = element("div", `frame ${name}`, attributes, ...children);
  function leave(focused) {
    focused.blur();
    node.parentElement?.closest("[tabindex]:not(.msw-frame)")?.focus({ preventScroll: true });
  }
  function beforeTheHost(event) {
    const focused = event.composedPath()[0];
    if (!node.isConnected || !node.contains(focused)) {
      window.removeEventListener("keydown", beforeTheHost, true);
      return;
    }
    focused.toggleAttribute(SUPPRESS, !isHostKey(event));
    if (runsCell(event)) leave(focused);
  }
  node.addEventListener("focusin", () => window.addEventListener("keydown", beforeTheHost, true));
  node.addEventListener("focusout", () => window.removeEventListener("keydown", beforeTheHost, true));
  node.addEventListener("keydown", (event) => {
    if (isHostKey(event)) return;
    event.stopPropagation();
    if (event.key === "Escape") leave(event.target);
  });
  return node;
}

// src/host.ts
var ENDINGS = ["restarting", "autorestarting", "dead"];
var TALLER_THAN_ANY_WIDGET = 1e5;
function hasNoKernel(model) {
  return model.get("layout")?.comm_live === false;
}
function onKernelEnd(model, signal, action) {
  const kernel = model.widget_manager?.kernel;
  const onStatus = (_, status) => ENDINGS.includes(status) && action();
  kernel?.statusChanged?.connect(onStatus);
  kernel?.disposed?.connect(action);
  signal.addEventListener("abort", () => {
    kernel?.statusChanged?.disconnect(onStatus);
    kernel?.disposed?.disconnect(action);
  });
}
function liftHeightCap() {
  if (typeof google === "undefined") return;
  google.colab?.output?.setIframeHeight?.(0, true, { maxHeight: TALLER_THAN_ANY_WIDGET });
}
function rerunReaders(model, before) {
  const { status, mines_left } = model.get("_snapshot");
  if (!customElements.get("marimo-anywidget") || status === before.status && mines_left === before.mines_left) return;
  model.set("status", status);
  model.set("mines_left", mines_left);
  model.save_changes();
}

// src/line.ts
var PATIENCE = 700;
var Line = class {
  constructor(post, onChange, signal) {
    this.post = post;
    this.onChange = onChange;
    this.patience = timer(signal);
  }
  post;
  onChange;
  state = "live";
  sent = [];
  serial = 0;
  heard = false;
  sender = Math.random().toString(36).slice(2, 10);
  patience;
  /** Oldest first. */
  get unanswered() {
    return this.sent.map(({ gesture }) => gesture);
  }
  send(gesture, onAnswer = () => {
  }) {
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
  receive(answered = {}) {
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
  cut() {
    this.patience.stop();
    this.sent = [];
    this.state = "gone";
    this.onChange();
  }
  wait() {
    this.patience.set(PATIENCE, () => {
      this.state = this.heard ? "busy" : "unheard";
      this.onChange();
    });
  }
};

// src/kernel.ts
var WARNINGS = {
  live: "",
  busy: "Waiting for the kernel, which is busy. If it was restarted, run the cell again.",
  unheard: "Waiting for the kernel, which has not answered yet. Unless a cell is running, run the cell again.",
  gone: "Disconnected: the kernel was restarted or shut down. Run the cell again."
};
function listen(model, event, signal, action) {
  const listener = action;
  model.on(event, listener);
  signal.addEventListener("abort", () => model.off(event, listener));
}
function connect(model, signal, onChange = () => {
}) {
  const error = element("p", "note error", { role: "alert" });
  const warning = element("p", "note warning", { role: "status" });
  const answer = () => model.get("_snapshot");
  const line = new Line((message) => model.send(message), showState, signal);
  function showState() {
    setText(warning, WARNINGS[line.state]);
    onChange();
  }
  function send(gesture, onDone) {
    if (gesture.type !== "hello") setText(error, "");
    const before = model.get("_snapshot");
    line.send(gesture, () => {
      if (gesture.type !== "hello") rerunReaders(model, before);
      if (!answer().error) onDone?.();
    });
  }
  listen(model, "change:_snapshot", signal, () => {
    setText(error, answer().error);
    line.receive(answer().answered);
  });
  setText(error, answer().error);
  if (hasNoKernel(model)) queueMicrotask(() => line.cut());
  listen(model, "comm_live_update", signal, () => line.cut());
  onKernelEnd(model, signal, () => line.cut());
  liftHeightCap();
  const notes2 = element("div", "notes", {}, error, warning);
  return { send, line, element: notes2, error, refuse: (why) => setText(error, why) };
}

// src/lesson/recording.ts
var lastStep = (recording) => recording.lines.length - 1;
function countUpTo(steps, step) {
  return steps.findLastIndex((each) => each <= step) + 1;
}
function stepWithOpen(recording, cells) {
  return cells ? recording.opens[cells - 1] ?? lastStep(recording) : 0;
}
function stateAt(recording, step) {
  const contents = recording.containers.map(() => []);
  for (const [when, container2, at, removed, added] of recording.edits) {
    if (when > step) break;
    const held = contents[container2] ?? [];
    if (added.length < 1e3) held.splice(at, removed, ...added);
    else contents[container2] = held.slice(0, at).concat(added, held.slice(at + removed));
  }
  const item = (index = -1) => recording.items[index] ?? ["", null];
  const [text, cell] = item(recording.cells[step]);
  return {
    cell,
    line: recording.lines[step] ?? -1,
    sentence: (recording.sentences[recording.says[step] ?? -1] ?? "").replaceAll("\0", text),
    opened: recording.opened.slice(0, countUpTo(recording.opens, step)),
    looks: countUpTo(recording.looks, step),
    peak: countUpTo(recording.peaks, step),
    containers: recording.containers.map(
      ([name, kind, role], index) => ({
        name,
        kind,
        role,
        items: (contents[index] ?? []).map((i) => item(i))
      })
    )
  };
}

// src/lesson/controls.ts
var SPEEDS = [1, 4, 15, 60, 250, 1e3, 5e3];
var FRAME = 1e3 / 60;
function controls(goTo, signal) {
  const ticks = timer(signal);
  let [step, last] = [0, 0];
  let opens = [];
  let playing = false;
  function setPlaying(on) {
    playing = on;
    setIcon(play, on ? "pause" : "play", on ? "Pause" : "Play");
    if (on) tick();
    else ticks.stop();
  }
  function tick() {
    const pause = Math.max(1e3 / Number(speed.value), FRAME);
    ticks.set(pause, () => {
      goTo(Math.min(step + Math.round(pause * Number(speed.value) / 1e3), last));
      setPlaying(step < last);
    });
  }
  function togglePlaying() {
    if (!playing && step === last) goTo(0);
    setPlaying(!playing);
  }
  function jump(to) {
    setPlaying(false);
    goTo(Math.max(0, Math.min(to, last)));
  }
  const previousCell = () => jump(opens.findLast((each) => each < step) ?? 0);
  const nextCell = () => jump(opens.find((each) => each > step) ?? last);
  const backwards = [
    iconButton("previous-cell", "Previous opened cell", previousCell),
    iconButton("previous", "Previous line", () => jump(step - 1))
  ];
  const forwards = [
    iconButton("next", "Next line", () => jump(step + 1)),
    iconButton("next-cell", "Next opened cell", nextCell)
  ];
  const play = iconButton("play", "Play", togglePlaying);
  play.classList.add("msw-primary");
  const speeds = SPEEDS.map((rate) => [String(rate), `${rate} ${rate > 1 ? "lines" : "line"}/s`]);
  const speed = select("Speed", speeds, () => setPlaying(playing));
  speed.value = "15";
  const slider = element("input", "slider", { type: "range", "aria-label": "Step", min: 0 });
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  const position = element("span", "position");
  function onKey(event) {
    if (event.defaultPrevented || event.target === speed) return;
    if (event.key === "ArrowLeft") event.shiftKey ? previousCell() : jump(step - 1);
    else if (event.key === "ArrowRight") event.shiftKey ? nextCell() : jump(step + 1);
    else if (event.key === " " && event.target === slider) togglePlaying();
    else return;
    event.preventDefault();
  }
  function show(recording, at) {
    [step, last, opens] = [at, lastStep(recording), recording.opens];
    slider.max = String(last);
    slider.value = String(step);
    setText(position, `${step} / ${last}`);
    position.style.minWidth = `${2 * String(last).length + 2}ch`;
    for (const each of backwards) setEnabled(each, step > 0);
    for (const each of forwards) setEnabled(each, step < last);
  }
  const buttons = element("div", "bar tight", {}, ...backwards, play, ...forwards);
  const track = element("div", "bar track", {}, slider, position);
  return {
    element: element("div", "bar", {}, buttons, speed, track),
    slider,
    onKey,
    show,
    play(linesASecond) {
      speed.value = String(linesASecond);
      setPlaying(true);
    },
    isPlaying: () => playing
  };
}

// src/board/cells.ts
var STATES = {
  "#": "covered",
  F: "flag",
  "?": "question",
  ".": "0",
  "*": "mine",
  "+": "flagged-mine",
  "!": "detonated",
  x: "wrong-flag"
};
var SPOKEN = {
  "0": "empty",
  question: "question mark",
  detonated: "detonated mine",
  "flagged-mine": "flagged mine",
  "wrong-flag": "wrong flag"
};
var MARKS = {
  hint: "hinted",
  reason: "a reason for the hint",
  named: "named in the message",
  pending: "waiting for the kernel",
  played: "the move under review",
  better: "a better cell",
  mine: "hides a mine",
  start: "the start",
  current: "the current cell",
  waiting: "waiting",
  seen: "seen"
};
var stateOf = (label = "#") => STATES[label] ?? label;
var isOpen = (state) => state.length === 1;
var same = (one, other) => one?.[0] === other?.[0] && one?.[1] === other?.[1];
function paint(node, [row, col], look, old = { state: "", marks: "" }) {
  const { state, marks, odds } = look;
  if (state === old.state && marks === old.marks && odds === old.odds) return;
  if (state !== old.state) node.setAttribute("data-state", state);
  if (marks !== old.marks) setOptional(node, "data-marks", marks);
  if (odds !== old.odds) setOptional(node, "data-odds", String(odds ?? ""));
  if (textOf(look) !== textOf(old)) node.textContent = textOf(look);
  let name = `Row ${row}, column ${col}: ${SPOKEN[state] ?? state}`;
  if (marks) for (const mark of marks.split(" ")) name += `, ${MARKS[mark]}`;
  node.setAttribute("aria-label", odds === void 0 ? name : `${name}, ${odds}% chance of a mine`);
}
function textOf({ state, odds }) {
  if (odds !== void 0) return String(odds);
  if (state === "question") return "?";
  return state !== "0" && isOpen(state) ? state : "";
}
function setOptional(node, name, value) {
  if (value) node.setAttribute(name, value);
  else node.removeAttribute(name);
}

// src/board/children.ts
function keepOnly(parent, children, wanted, create) {
  if (children.size === wanted.length && wanted.every((index) => children.has(index))) return;
  const stays = new Set(wanted);
  for (const [index, { node }] of children) {
    if (stays.has(index)) continue;
    node.remove();
    children.delete(index);
  }
  let next = parent.firstChild;
  for (const index of wanted) {
    const child = children.get(index) ?? create(index);
    children.set(index, child);
    if (child.node === next) next = next.nextSibling;
    else parent.insertBefore(child.node, next);
  }
}

// src/board/ruler.ts
var DIGIT_WIDTH = 6.5;
var LINE_HEIGHT = 11;
function numberEvery(side, needed) {
  return [1, 2, 5].find((step) => step * side >= needed) ?? 10;
}
var Ruler = class {
  constructor(along) {
    this.along = along;
    this.element = element("div", `ruler ruler-${along}`, { "aria-hidden": "true" });
  }
  along;
  element;
  numbers = /* @__PURE__ */ new Map();
  side = 0;
  every = 1;
  reset(count2, side) {
    const width = String(count2 - 1).length * DIGIT_WIDTH + 4;
    this.side = side;
    this.every = numberEvery(side, this.along === "rows" ? LINE_HEIGHT : width);
    this.numbers.clear();
    this.element.replaceChildren();
    this.element.style.cssText = `--msw-side: ${side}px; width: ${this.along === "rows" ? width : count2 * side}px`;
  }
  draw(indexes) {
    const numbered = indexes.filter((index) => index % this.every === 0);
    keepOnly(this.element, this.numbers, numbered, (index) => {
      const node = element("span", "", { "data-number": index });
      node.style[this.along === "rows" ? "top" : "left"] = `${index * this.side}px`;
      return { node };
    });
  }
};

// src/board/grid.ts
var ALL_CELLS_UP_TO = 2500;
var OVERSCAN = 2;
var UNMEASURED = 640;
var Grid = class {
  board = element("div", "board", { role: "grid" });
  rulers = { rows: new Ruler("rows"), cols: new Ruler("cols") };
  element = element("div", "scroller", { tabindex: -1 }, this.board);
  rows = 0;
  cols = 0;
  /** The one cell that Tab stops at. It stays in the page when it is out of sight, to keep the focus. */
  cursor = [0, 0];
  side = 0;
  lookOf = () => ({ state: "covered", marks: "" });
  drawn = /* @__PURE__ */ new Map();
  constructor(label, signal) {
    this.board.setAttribute("aria-label", label);
    this.element.append(this.rulers.rows.element, this.rulers.cols.element);
    this.board.addEventListener("focusin", (event) => this.setCursor(this.cellOf(event) ?? this.cursor));
    const follow = () => this.isWindowed() && this.draw();
    this.element.addEventListener("scroll", follow, { passive: true });
    const resizes = new ResizeObserver(follow);
    resizes.observe(this.element);
    signal.addEventListener("abort", () => resizes.disconnect());
  }
  show(rows, cols, side, lookOf) {
    this.lookOf = lookOf;
    if (rows === this.rows && cols === this.cols && side === this.side) {
      this.draw();
      return;
    }
    const hadFocus = this.board.matches(":focus-within");
    Object.assign(this, { rows, cols, side });
    this.cursor = this.onBoard(this.cursor);
    this.drawn.clear();
    this.board.replaceChildren();
    this.board.style.cssText = `--msw-side: ${side}px; width: ${cols * side}px; height: ${rows * side}px`;
    this.board.setAttribute("aria-rowcount", String(rows));
    this.board.setAttribute("aria-colcount", String(cols));
    this.rulers.rows.reset(rows, side);
    this.rulers.cols.reset(cols, side);
    this.draw();
    if (hadFocus) this.focus(this.cursor);
  }
  /** The cell of this grid on which an event happened. The path sees into a shadow root, unlike the target. */
  cellOf(event) {
    const node = event.composedPath()[0];
    if (!(node instanceof HTMLElement && this.board.contains(node) && node.dataset.row)) return null;
    return [Number(node.dataset.row), Number(node.dataset.col)];
  }
  nodeAt([row, col]) {
    return this.drawn.get(row)?.cells.get(col)?.node;
  }
  /** Moves the focus to the cell, or to the nearest one on the board. A mouse player needs no ring around it. */
  focus(cell, focusVisible = true) {
    this.setCursor(this.onBoard(cell));
    this.nodeAt(this.cursor)?.focus({ preventScroll: true, focusVisible });
  }
  /** Brings the cell into sight, and makes it the one that Tab leads to. */
  point(cell) {
    if (!this.board.matches(":focus-within")) this.setCursor(cell);
    this.bringIntoSight(cell, 4);
  }
  /** Scrolls the board, never the page, until the cell and so many cells around it are in sight. */
  bringIntoSight([row, col], around = 1) {
    const { scrollTop, scrollLeft, clientHeight, clientWidth } = this.element;
    const nearest = (scroll, index, room) => scrollToShow(scroll, room, index * this.side, this.side, around * this.side);
    this.element.scrollTo(
      nearest(scrollLeft, col, clientWidth - this.board.offsetLeft),
      nearest(scrollTop, row, clientHeight - this.board.offsetTop)
    );
  }
  onBoard([row, col]) {
    return [Math.max(0, Math.min(row, this.rows - 1)), Math.max(0, Math.min(col, this.cols - 1))];
  }
  setCursor(cell) {
    this.nodeAt(this.cursor)?.setAttribute("tabindex", "-1");
    this.cursor = cell;
    if (!this.nodeAt(cell)) this.draw();
    this.nodeAt(cell)?.setAttribute("tabindex", "0");
  }
  isWindowed() {
    return this.rows * this.cols > ALL_CELLS_UP_TO;
  }
  inSight(axis) {
    let [first, end] = [0, axis ? this.cols : this.rows];
    if (this.isWindowed()) {
      const scroll = axis ? this.element.scrollLeft : this.element.scrollTop;
      const room = (axis ? this.element.clientWidth : this.element.clientHeight) || UNMEASURED;
      first = Math.max(first, Math.floor(scroll / this.side) - OVERSCAN);
      end = Math.min(end, Math.ceil((scroll + room) / this.side) + OVERSCAN);
    }
    const indexes = Array.from({ length: end - first }, (_, offset) => first + offset);
    return [.../* @__PURE__ */ new Set([...indexes, this.cursor[axis]])].sort((a, b) => a - b);
  }
  draw() {
    const [rows, cols] = [this.inSight(0), this.inSight(1)];
    this.rulers.rows.draw(rows);
    this.rulers.cols.draw(cols);
    keepOnly(this.board, this.drawn, rows, (row) => this.newRow(row));
    for (const [row, { node, cells }] of this.drawn) {
      keepOnly(node, cells, cols, (col) => this.newCell(row, col));
      if (this.isWindowed()) this.leaveGaps(cols, cells);
      for (const [col, drawn] of cells) {
        const look = this.lookOf([row, col]);
        paint(drawn.node, [row, col], look, drawn.look);
        drawn.look = look;
      }
    }
  }
  /** Cells flow in their row, which paints far quicker than placing each. A margin stands for those left out. */
  leaveGaps(cols, cells) {
    for (const [index, col] of cols.entries()) {
      const [drawn, gap] = [cells.get(col), col - (cols[index - 1] ?? -1) - 1];
      if (!drawn || gap === (drawn.gap ?? 0)) continue;
      drawn.gap = gap;
      drawn.node.style.marginLeft = `${gap * this.side}px`;
    }
  }
  newRow(row) {
    const node = element("div", "row", { role: "row", "aria-rowindex": row + 1 });
    node.style.top = `${row * this.side}px`;
    return { node, cells: /* @__PURE__ */ new Map() };
  }
  newCell(row, col) {
    const tabindex = row === this.cursor[0] && col === this.cursor[1] ? 0 : -1;
    const attributes = { role: "gridcell", "aria-colindex": col + 1, "data-row": row, "data-col": col, tabindex };
    return { node: element("div", "cell", attributes) };
  }
};
function scrollToShow(scroll, room, start, length, margin) {
  const spare = Math.max(0, Math.min(margin, (room - length) / 2));
  return Math.min(Math.max(scroll, start + length + spare - room), start - spare);
}

// src/board/keyboard.ts
var PAGE = 10;
function bindKeyboard(grid, actions) {
  grid.board.addEventListener("keydown", (event) => {
    if (isHostKey(event)) return;
    const key = event.key.toLowerCase();
    const target = destination(key, grid.cursor, event.ctrlKey || event.metaKey);
    const action = event.ctrlKey || event.metaKey || event.altKey ? void 0 : actions[key];
    if (target) {
      grid.focus(target);
      grid.bringIntoSight(grid.cursor);
      grid.nodeAt(grid.cursor)?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (action && !event.repeat) {
      action(grid.cursor);
    }
    if (target || action) event.preventDefault();
  });
}
function destination(key, [row, col], toCorner) {
  const moves = {
    arrowup: [row - 1, col],
    arrowdown: [row + 1, col],
    arrowleft: [row, col - 1],
    arrowright: [row, col + 1],
    pageup: [row - PAGE, col],
    pagedown: [row + PAGE, col],
    home: [toCorner ? 0 : row, 0],
    end: [toCorner ? Infinity : row, Infinity]
  };
  return moves[key];
}

// src/lesson/pane.ts
var ENDS_SHOWN = 12;
var ORDERS = { list: "first to last", deque: "front to back", "call stack": "newest last" };
function pane(onPick, signal) {
  const grid = new Grid("Board", signal);
  const title = element("div", "title");
  const counts = element("div", "counts");
  const sentence = element("p", "sentence");
  const stopped = element("p", "note warning");
  const code = element("div", "code", { role: "group", tabindex: 0 });
  const containers = element("div", "stack");
  const left = element("div", "stack", {}, grid.element, counts);
  const right = element("div", "stack detail", {}, sentence, code, containers, stopped);
  let source;
  const pick = (cell) => onPick(cell, false);
  bindKeyboard(grid, { enter: pick, " ": pick });
  grid.board.addEventListener("click", (event) => {
    const cell = grid.cellOf(event);
    if (cell) onPick(cell, event.detail > 0);
  });
  function showCode(recording, line) {
    if (source !== recording.source) {
      source = recording.source;
      code.hidden = source.length === 0;
      code.setAttribute("aria-label", `Code of ${recording.name}`);
      code.replaceChildren(...source.map((text) => element("div", "line", {}, text || " ")));
    }
    code.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = code.children[line];
    if (!(current instanceof HTMLElement)) return;
    current.setAttribute("aria-current", "step");
    const lowest = current.offsetTop + 2 * current.offsetHeight - code.clientHeight;
    code.scrollTop = Math.min(Math.max(code.scrollTop, lowest), current.offsetTop - current.offsetHeight);
  }
  function show(lesson, recording, step, cellSize) {
    const state = stateAt(recording, step);
    const [rows, cols] = [lesson.beneath.length, lesson.beneath[0]?.length ?? 0];
    const places = (cells) => new Set(cells.map((cell) => cell?.join()));
    const held = (role) => places(state.containers.flatMap((each) => each.role === role ? each.items.map(([, cell]) => cell) : []));
    const [opened, waiting, seen] = [places(state.opened), held("waiting"), held("seen")];
    grid.board.setAttribute("aria-label", `Board of ${recording.name}`);
    grid.show(rows, cols, cellSize, (cell) => {
      const [place, label] = [cell.join(), lesson.beneath[cell[0]]?.[cell[1]]];
      const open = opened.has(place);
      const marks = [];
      if (same(cell, lesson.start)) marks.push("start");
      if (same(cell, state.cell)) marks.push("current");
      if (waiting.has(place)) marks.push("waiting");
      else if (seen.has(place)) marks.push("seen");
      if (label === "*" && !open) marks.push("mine");
      return { state: open ? stateOf(label === "*" ? "!" : label) : "covered", marks: marks.join(" ") };
    });
    setText(title, recording.name);
    setText(sentence, state.sentence);
    setText(stopped, recording.finished ? "" : recording.ending);
    counts.replaceChildren(
      count("Cells opened", state.opened.length),
      count("Cells looked at", state.looks),
      count(`Peak ${recording.measure}`, state.peak)
    );
    const telling = state.containers.filter(({ role, items }) => role !== "none" || items.length > 1);
    containers.replaceChildren(...telling.sort((a, b) => +(a.role === "none") - +(b.role === "none")).map(container));
    showCode(recording, state.line);
    if (state.cell) grid.bringIntoSight(state.cell);
    return state.sentence;
  }
  return { element: element("div", "pane", {}, title, left, right), show };
}
function count(name, value) {
  return element("span", "", {}, `${name} `, element("b", "", {}, value.toLocaleString("en")));
}
function container({ name, kind, role, items }) {
  const hidden = items.length - 2 * ENDS_SHOWN;
  const texts = items.map(([text]) => text);
  if (hidden > 1) texts.splice(ENDS_SHOWN, hidden, `\u2026 ${hidden} more \u2026`);
  const about = [name === kind ? "" : kind, ORDERS[kind], `holds ${items.length}`].filter(Boolean).join(", ");
  return element(
    "div",
    "container",
    { "data-name": name, "data-role": role },
    element("div", "", {}, element("b", "", {}, name), ` ${about}`),
    element("div", "chips", {}, ...texts.map((text) => element("span", "chip", {}, text)))
  );
}

// src/lesson/stepper.ts
function stepper(host, signal) {
  const panes = [];
  const stage = element("div", "panes");
  const caption = element("p", "caption");
  const spoken = element("p", "unseen", { "aria-live": "polite" });
  let lesson;
  let [step, cellSize] = [0, 0];
  const bar = controls((to) => {
    show(to);
    host.onStep?.(step);
  }, signal);
  function pick(cell, byPointer) {
    if (byPointer) bar.slider.focus({ preventScroll: true });
    host.onPick?.(cell, step);
  }
  function show(to) {
    const first = lesson?.recordings[0];
    if (!lesson || !first) return;
    step = Math.min(to, lastStep(first));
    bar.show(first, step);
    const open = countUpTo(first.opens, step);
    for (const [index, recording] of lesson.recordings.entries()) {
      const sentence = panes[index]?.show(lesson, recording, index ? stepWithOpen(recording, open) : step, cellSize);
      if (index === 0 && !bar.isPlaying()) setText(spoken, sentence ?? "");
    }
  }
  function load(next, at, size) {
    [lesson, cellSize] = [next, size];
    while (panes.length < next.recordings.length) {
      const added = pane(pick, signal);
      panes.push(added);
      stage.append(added.element);
    }
    stage.dataset.panes = String(panes.length);
    const [top, left] = next.replay_of ?? [0, 0];
    setText(caption, top || left ? `Here, (0, 0) is the board's cell (${top}, ${left}).` : "");
    show(at);
  }
  function begin() {
    bar.slider.focus();
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) bar.play(60);
  }
  const footer = element("div", "bar", {}, legend(), element("span", "spacer"), ...host.extras ?? []);
  const node = frame("lesson", "Flood fill", bar.element, stage, caption, footer, spoken);
  node.append(host.notes ?? "");
  node.addEventListener("keydown", bar.onKey);
  return { element: node, load, show, begin };
}
function legend() {
  const entries = ["start", "current", "waiting", "seen", "mine"].map((mark) => {
    const sample = element("span", "cell", { "data-marks": mark });
    return element("span", "entry", {}, sample, mark);
  });
  return element("div", "bar legend", { "aria-hidden": "true" }, ...entries);
}

// src/game/snapshot.ts
var isOver = ({ status }) => status === "won" || status === "lost";
var sizeOf = ({ view }) => [view.length, view[0]?.length ?? 0];

// src/game/aids.ts
function aids(send, openers) {
  const hint = button("Hint", () => send({ type: "hint" }));
  const replay2 = button("Replay flood", () => send({ type: "replay", on: true }));
  const flagMode = toggle("Flag mode", () => {
  });
  const odds = toggle("Odds", (on) => send({ type: "odds", on }));
  const noGuess = toggle("No guessing", (on) => send({ type: "no-guess", on }));
  const mines = toggle("Show mines", (on) => send({ type: "mines", on }));
  const switches = element("div", "bar switches", {}, flagMode.label, odds.label, noGuess.label);
  function show(snapshot) {
    setEnabled(hint, !isOver(snapshot));
    setEnabled(replay2, snapshot.can_replay);
    odds.input.checked = snapshot.show_odds;
    noGuess.input.checked = snapshot.no_guess;
    mines.input.checked = snapshot.show_mines;
    if (snapshot.devel && !mines.label.parentNode) switches.append(mines.label);
  }
  const buttons = element("div", "bar", {}, hint, replay2, ...openers);
  return { element: element("div", "stack", {}, buttons, switches), show, flagMode: () => flagMode.input.checked };
}
function notes() {
  const note = element("p", "note", { role: "status" });
  const news = element("p", "unseen", { "aria-live": "polite", "aria-atomic": "true" });
  function show(snapshot) {
    note.dataset.status = snapshot.status;
    setText(note, snapshot.note.text);
    setText(news, snapshot.news);
  }
  return { element: element("div", "notes", {}, note, news), show };
}

// src/game/pointer.ts
var LEFT = 1;
var RIGHT = 2;
var LONG_PRESS = 400;
var SWIPE = 10;
function bindPointer(grid, hands, signal) {
  bindMouse(grid, hands, signal);
  bindTouch(grid, hands, signal);
  grid.board.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });
}
function bindMouse(grid, hands, signal) {
  let gesture = null;
  let pressedAt = -Infinity;
  function end(cell) {
    if (!gesture) return;
    if (cell) hands.release(gesture, cell);
    else hands.hold(gesture, null);
    gesture = null;
  }
  grid.board.addEventListener("mousedown", (event) => {
    const cell = grid.cellOf(event);
    if (!cell || event.button > 2) return;
    event.preventDefault();
    event.stopPropagation();
    grid.focus(cell, false);
    if (event.button === 1 || event.buttons === (LEFT | RIGHT)) gesture = "both";
    else gesture = event.button === 2 || event.ctrlKey || event.metaKey ? "secondary" : "primary";
    hands.hold(gesture, cell);
  });
  const anywhere = { signal, capture: true };
  window.addEventListener(
    "mousemove",
    (event) => {
      if (!event.buttons) end(null);
      if (gesture) hands.hold(gesture, grid.cellOf(event));
    },
    anywhere
  );
  window.addEventListener("mouseup", (event) => end(grid.cellOf(event)), anywhere);
  for (const type of ["mouseup", "pointerup"]) {
    grid.board.addEventListener(type, (event) => {
      pressedAt = event.timeStamp;
    });
  }
  grid.board.addEventListener("click", (event) => {
    const cell = grid.cellOf(event);
    if (cell && !event.detail && event.timeStamp - pressedAt > 100) hands.release("primary", cell);
  });
}
function bindTouch(grid, hands, signal) {
  const longPress = timer(signal);
  let touch = null;
  function end(gesture) {
    if (!touch) return;
    longPress.stop();
    if (gesture) hands.release(gesture, touch.cell);
    else hands.hold("primary", null);
    touch = null;
  }
  grid.board.addEventListener("pointerdown", (event) => {
    const cell = grid.cellOf(event);
    if (event.pointerType !== "touch" || !cell) return;
    event.preventDefault();
    end();
    if (!event.isPrimary) return;
    touch = { cell, x: event.clientX, y: event.clientY };
    hands.hold("primary", cell);
    longPress.set(LONG_PRESS, () => end("secondary"));
  });
  grid.board.addEventListener("pointermove", (event) => {
    if (touch && Math.hypot(event.clientX - touch.x, event.clientY - touch.y) > SWIPE) end();
  });
  grid.board.addEventListener("pointerup", (event) => {
    end(touch && same(grid.cellOf(event), touch.cell) ? "primary" : void 0);
  });
  grid.board.addEventListener("pointercancel", () => end());
}

// src/game/field.ts
var LINGER = 400;
function field(first, send, settings, signal) {
  const grid = new Grid("Minefield", signal);
  const lingering = timer(signal);
  let snapshot = first;
  let pressed = [];
  const stateAt2 = ([row, col]) => stateOf(snapshot.view[row]?.[col]);
  function moveFor(gesture, cell) {
    if (gesture === "both" || gesture === "primary" && isOpen(stateAt2(cell))) return "chord";
    return gesture === "secondary" || settings.flagMode() ? "flag" : "reveal";
  }
  function lift() {
    lingering.stop();
    for (const node of pressed.splice(0)) delete node.dataset.pressed;
  }
  function hold(gesture, cell) {
    lift();
    const move = cell && !isOver(snapshot) ? moveFor(gesture, cell) : "flag";
    const cells = !cell || move === "flag" ? [] : move === "chord" ? block(cell) : [cell];
    pressed = cells.flatMap((each) => grid.nodeAt(each) ?? []);
    for (const node of pressed) node.dataset.pressed = "";
  }
  function release(gesture, cell) {
    send({ type: moveFor(gesture, cell), cell });
    lingering.set(LINGER, lift);
  }
  const primary = (cell) => release("primary", cell);
  bindPointer(grid, { hold, release }, signal);
  bindKeyboard(grid, { enter: primary, " ": primary, f: (cell) => release("secondary", cell) });
  function show(next) {
    const hinted = same(next.note.cell, snapshot.note.cell) ? null : next.note.cell;
    snapshot = next;
    if (lingering.isSet()) lift();
    grid.show(...sizeOf(next), settings.cellSize(), looks(next));
    grid.board.classList.toggle("msw-won", next.status === "won");
    if (hinted && !isOver(next)) grid.point(hinted);
  }
  return { element: grid.element, show };
}
function block([row, col]) {
  return [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((right) => [row + down, col + right]));
}
function looks({ view, note, odds, mine_map }) {
  const percents = odds ? atob(odds) : null;
  const cols = view[0]?.length ?? 0;
  const reasons = new Set(note.numbers.map(([row, col]) => row * cols + col));
  return (cell) => {
    const [row, col] = cell;
    const state = stateOf(view[row]?.[col]);
    const covered = state === "covered" || state === "question" || state === "flag";
    const marks = [];
    if (same(cell, note.cell)) marks.push("hint");
    if (reasons.has(row * cols + col)) marks.push("reason");
    if (covered && mine_map?.[row]?.[col] === "*") marks.push("mine");
    const showsOdds = covered && state !== "flag";
    return { state, marks: marks.join(" "), odds: showsOdds ? percents?.charCodeAt(row * cols + col) : void 0 };
  };
}

// src/game/header.ts
function header(send, signal) {
  const counter = element("output", "readout counter", { "aria-label": "Mines left", "aria-live": "off" });
  const clock = element("div", "readout clock", { role: "timer", "aria-label": "Seconds" });
  const face = element("button", "face", { type: "button", "aria-label": "New game", title: "New game" });
  const tick = timer(signal);
  let mood = "idle";
  let held = false;
  let shown;
  function showFace(isHeld) {
    held = isHeld;
    face.dataset.face = held ? "pressed" : mood;
  }
  function runClock(startedAt) {
    const milliseconds = performance.now() - startedAt;
    setText(clock, String(Math.floor(milliseconds / 1e3)));
    tick.set(1e3 - milliseconds % 1e3, () => runClock(startedAt));
  }
  face.addEventListener("click", () => send({ type: "new" }));
  face.addEventListener("pointerdown", (event) => showFace(event.button === 0));
  face.addEventListener("keydown", (event) => showFace(event.key === " "));
  for (const type of ["pointerup", "pointerleave", "pointercancel", "keyup", "blur"]) {
    face.addEventListener(type, () => showFace(false));
  }
  function show(snapshot) {
    if (snapshot === shown) return;
    shown = snapshot;
    mood = isOver(snapshot) ? snapshot.status : "idle";
    showFace(held);
    setText(counter, String(snapshot.mines_left));
    runClock(performance.now() - snapshot.elapsed * 1e3);
    if (snapshot.status !== "playing") tick.stop();
  }
  return { element: element("div", "header", {}, counter, face, clock), show };
}

// src/game/toolbar.ts
var LEVELS = ["Beginner", "Intermediate", "Advanced", "Custom"];
function toolbar(send) {
  const number = () => element("input", "field", { type: "number", inputmode: "numeric" });
  const [rows, cols, mines] = [number(), number(), number()];
  const start = () => send({ type: "new", rows: rows.value, cols: cols.value, mines: mines.value });
  const custom = element(
    "div",
    "bar custom",
    {},
    element("label", "", {}, "Rows", rows),
    element("label", "", {}, "Columns", cols),
    element("label", "", {}, "Mines", mines),
    button("Start", start)
  );
  for (const input of [rows, cols, mines]) input.addEventListener("keydown", ({ key }) => key === "Enter" && start());
  const options = LEVELS.map((name) => [name.toLowerCase(), name]);
  const level = select("Level", options, (value) => {
    custom.hidden = value !== "custom";
    if (custom.hidden) send({ type: "new", level: value });
  });
  const undo = iconButton("undo", "Undo", () => send({ type: "undo" }));
  const redo = iconButton("redo", "Redo", () => send({ type: "redo" }));
  const restart = iconButton("restart", "Restart", () => send({ type: "restart" }));
  let game;
  function show(snapshot) {
    setEnabled(undo, snapshot.can_undo);
    setEnabled(redo, snapshot.can_redo);
    if (snapshot.game === game) return;
    game = snapshot.game;
    if (!custom.matches(":focus-within")) level.value = snapshot.level;
    custom.hidden = level.value !== "custom";
    const size = [...sizeOf(snapshot), snapshot.mines];
    for (const [index, input] of [rows, cols, mines].entries()) input.value = String(size[index]);
  }
  const bar = element("div", "bar", {}, level, element("span", "spacer"), undo, redo, restart);
  return { element: element("div", "stack", {}, bar, custom), show };
}

// src/game/transfer.ts
var MAX_MEGABYTES = 7;
function panel(name, children, onToggle) {
  const node = element("div", "stack panel", { role: "group", "aria-label": `${name} options` }, ...children);
  const opener = button(name, () => setOpen(Boolean(node.hidden)));
  function setOpen(open) {
    if (node.matches(":focus-within")) opener.focus();
    node.hidden = !open;
    opener.setAttribute("aria-expanded", String(open));
    onToggle(open);
  }
  setOpen(false);
  return { element: node, opener, close: () => node.hidden || setOpen(false) };
}
var textArea = (label) => element("textarea", "field", { "aria-label": label, rows: 4, spellcheck: "false" });
function exporter(send) {
  const text = textArea("Saved game");
  text.readOnly = true;
  const result = element("span", "", { role: "status" });
  const formats = [
    ["save", "Whole game"],
    ["legacy", "Mines only: legacy"],
    ["mbf", "Mines only: MBF"]
  ];
  const format = select("Format", formats, () => request(true));
  const copyButton = button("Copy", copy);
  const exported = panel("Export", [text, element("div", "bar", {}, format, copyButton, result)], request);
  let position = "";
  function request(wanted) {
    text.value = "";
    setText(result, "");
    if (wanted) send({ type: "export", format: format.value });
  }
  async function copy() {
    text.focus();
    text.select();
    try {
      await navigator.clipboard.writeText(text.value);
      setText(result, "Copied.");
    } catch {
      setText(result, "It is selected: press Ctrl+C or \u2318C.");
    }
  }
  function show(snapshot) {
    const now = [snapshot.game, snapshot.clicks, snapshot.can_redo, snapshot.news].join();
    if (now !== position) exported.close();
    position = now;
  }
  function receive(save) {
    if (exported.element.hidden) return;
    text.value = save;
    if (exported.opener.matches(":focus")) text.focus();
    text.select();
  }
  return { ...exported, show, receive };
}
function importer(send, refuse) {
  const text = textArea("Text to import");
  text.placeholder = "Paste a save, a map, MBF as hex or a game ID";
  const file = element("input", "", { type: "file", hidden: "" });
  const load = button("Load", () => upload(new Blob([text.value])));
  const keep = button("Keep playing", () => send({ type: "confirm", replace: false }));
  const replace = button("Replace", () => send({ type: "confirm", replace: true }));
  const words = element("span", "", { role: "alert" });
  const question = element("div", "bar", { hidden: "" }, words, replace, keep);
  const choose = button("Choose a file", () => file.click());
  const imported = panel("Import", [text, element("div", "bar", {}, load, choose, file), question], (open) => {
    if (open) text.focus();
    else text.value = "";
  });
  let game;
  function upload(blob) {
    if (blob.size > MAX_MEGABYTES * 2 ** 20) {
      refuse(`That is over the ${MAX_MEGABYTES} MB that a notebook can send. Open it in Python with Game.load.`);
      return;
    }
    const reader = new FileReader();
    reader.onload = () => send({ type: "import", data: String(reader.result).split("base64,")[1] ?? "" });
    reader.onerror = () => refuse("The file could not be read.");
    reader.readAsDataURL(blob);
  }
  text.addEventListener("input", () => question.hidden || keep.click());
  file.addEventListener("change", () => {
    if (file.files?.[0]) upload(file.files[0]);
    file.value = "";
  });
  function show(snapshot) {
    if (snapshot.game !== game) imported.close();
    game = snapshot.game;
    if (snapshot.asking !== question.hidden) return;
    const hadFocus = imported.element.matches(":focus-within");
    question.hidden = !snapshot.asking;
    setText(words, snapshot.asking ? "Replace the game under way?" : "");
    if (hadFocus) (snapshot.asking ? keep : text).focus();
  }
  return { ...imported, show };
}

// src/game/game.ts
function renderGame(model, signal) {
  const kernel = connect(model, signal);
  const snapshot = () => model.get("_snapshot");
  const cellSize = () => model.get("cell_size");
  const send = (message) => kernel.send({ ...message, game: snapshot().game });
  const [exported, imported] = [exporter(send), importer(send, kernel.refuse)];
  const below = aids(send, [exported.opener, imported.opener]);
  const board = field(snapshot(), send, { cellSize, flagMode: below.flagMode }, signal);
  const parts = [toolbar(send), header(send, signal), board, below, exported, imported, notes()];
  function show() {
    for (const part of parts) part.show(snapshot());
  }
  listen(model, "change:_snapshot", signal, show);
  listen(model, "change:cell_size", signal, show);
  listen(model, "msg:custom", signal, (content) => exported.receive(content.export));
  show();
  send({ type: "hello" });
  const game = frame("game", "Minesweeper", ...parts.map((part) => part.element), kernel.element);
  return element("div", "root", {}, game, replay(model, send, game, signal));
}
function replay(model, send, game, signal) {
  const place = element("div", "");
  let open = new AbortController();
  function show() {
    open.abort();
    open = new AbortController();
    if (place.matches(":focus-within")) game.focus();
    place.replaceChildren();
    if (!model.get("_replay")) return;
    const close = button("Close replay", () => send({ type: "replay", on: false }));
    const player = stepper({ extras: [close] }, open.signal);
    player.load(JSON.parse(model.get("_replay")), 0, model.get("cell_size"));
    place.append(player.element);
    if (game.matches(":focus-within")) player.begin();
  }
  signal.addEventListener("abort", () => open.abort());
  listen(model, "change:_replay", signal, show);
  show();
  return place;
}

// src/lesson/widget.ts
var SYNC_PAUSE = 100;
function renderLesson(model, signal) {
  const kernel = connect(model, signal);
  const sync = timer(signal);
  const advice = element("span", "caption");
  const advise = (editing2) => setText(advice, editing2 ? "Click a cell to put or take a mine." : "Click a cell to start there.");
  const editing = toggle("Edit mines", advise);
  let lesson = JSON.parse(model.get("_lesson_json"));
  let step = model.get("step");
  function onStep(to) {
    step = to;
    if (sync.isSet()) return;
    save();
    sync.set(SYNC_PAUSE, save);
  }
  function save() {
    if (step === model.get("step")) return;
    model.set("step", step);
    try {
      model.save_changes();
    } catch {
      kernel.send({ type: "hello" });
    }
  }
  function onPick(cell, at) {
    if (!lesson.replay_of) kernel.send({ type: editing.input.checked ? "mine" : "start", cell, step: at });
  }
  const extras = lesson.replay_of ? [] : [advice, editing.label];
  const player = stepper({ extras, notes: kernel.element, onStep, onPick }, signal);
  const load = () => player.load(lesson, step, model.get("cell_size"));
  listen(model, "change:cell_size", signal, load);
  listen(model, "change:_lesson_json", signal, () => {
    lesson = JSON.parse(model.get("_lesson_json"));
    load();
  });
  listen(model, "change:step", signal, () => {
    if (step === model.get("step")) return;
    step = model.get("step");
    player.show(step);
  });
  advise(false);
  load();
  return element("div", "root", {}, player.element);
}

// src/lesson/page.ts
function showPage(parent, lesson, step, cellSize) {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => parent.classList.toggle("dark", dark.matches);
  dark.addEventListener("change", follow);
  follow();
  const player = stepper({}, new AbortController().signal);
  parent.append(element("div", "root", {}, player.element));
  player.load(lesson, step, cellSize);
}

// src/widget.ts
function render({ model, el }) {
  const view = new AbortController();
  el.append((model.get("_kind") === "game" ? renderGame : renderLesson)(model, view.signal));
  return () => view.abort();
}
var widget_default = { render };
export {
  widget_default as default,
  showPage
};
