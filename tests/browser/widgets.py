"""The two widgets as a player finds them, in any host."""

from pathlib import Path
from time import monotonic, time

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
SMALL = r"Game.from_map('.*..\n...*\n....\n....')"
SAFE_CELLS = "[cell for cell in board.game.covered() if not board.game._state.board.layout[cell]]"
LABELS = {"covered": "#", "flag": "F", "question": "?", "0": "."}
LABELS |= {"mine": "*", "flagged-mine": "+", "detonated": "!", "wrong-flag": "x"}


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Widget:
    def __init__(self, root):
        self.root, self.page = root, root.page
        self.grid = root.get_by_role("grid").first
        self.error = root.locator(".msw-error")
        expect(self.grid).to_be_visible(timeout=60_000)

    def cell(self, row, col):
        return self.grid.locator(f'[role=gridcell][data-row="{row}"][data-col="{col}"]')

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def switch(self, name):
        return self.root.get_by_role("switch", name=name)

    def view(self):
        states = self.grid.evaluate(
            "grid => [...grid.children].map(row => [...row.children].map(c => c.dataset.state))"
        )
        return ["".join(LABELS.get(state, state) for state in row) for row in states]

    def expect_view(self, view):
        deadline = monotonic() + 20
        while (seen := self.view()) != view and monotonic() < deadline:
            self.page.evaluate("new Promise(requestAnimationFrame)")
        assert seen == view

    def expect_cell(self, row, col, state):
        expect(self.cell(row, col)).to_have_attribute("data-state", state)

    def accessibility_faults(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"() => {{ const define = undefined; {AXE.read_text(encoding='utf-8')} }}")
        faults = self.root.evaluate("async root => (await axe.run(root)).violations")
        return [(fault["id"], node["html"], node["failureSummary"]) for fault in faults for node in fault["nodes"]]


class Board(Widget):
    def __init__(self, within, nth=0):
        super().__init__(within.get_by_role("group", name="Minesweeper", exact=True).nth(nth))
        self.face = self.button("New game")
        self.counter = self.root.get_by_label("Mines left")
        self.clock = self.root.get_by_role("timer")
        self.level = self.root.get_by_label("Level")

    def open_menu(self):
        if self.button("Menu").get_attribute("aria-expanded") != "true":
            self.button("Menu").click()

    def choose(self, name):
        """Press a button of the menu."""
        self.open_menu()
        for title in self.root.get_by_role("dialog", name="More").get_by_role("button", expanded=True).all():
            title.click()  # Back from a panel to the list.
        self.button(name).click()

    def switch_on(self, name):
        """Turn on a switch of the menu."""
        self.open_menu()
        self.switch(name).check()
        self.button("Menu").click()

    def overflow(self):
        """How many pixels the board can scroll across, and how many down."""
        return self.grid.evaluate(
            "({parentElement: node}) => [node.scrollWidth - node.clientWidth, node.scrollHeight - node.clientHeight]"
        )

    def controls(self):
        """The names of the controls that show."""
        shown = self.root.locator("button, select, label").locator("visible=true")
        return shown.evaluate_all("nodes => nodes.map(node => node.ariaLabel ?? node.textContent)")

    def click_at_once(self, targets, button=0):
        """Click cells, or the "face", in one go, faster than any answer can come."""
        selectors = ["[data-face]" if at == "face" else f'[data-row="{at[0]}"][data-col="{at[1]}"]' for at in targets]
        self.root.evaluate(
            """(root, [selectors, button]) => {
                const options = { button, bubbles: true, detail: 1 };
                for (const selector of selectors) for (const type of ["mousedown", "mouseup", "click"])
                    root.querySelector(selector).dispatchEvent(new MouseEvent(type, options));
            }""",
            [selectors, button],
        )

    def middle_of(self, row, col):
        return middle(self.cell(row, col))

    def double_click(self, x, y, by, between):
        """Two presses that the page takes to be 150 ms apart, however long `between` takes."""
        devtools, began = self.page.context.new_cdp_session(self.page), time()
        for count, then in (1, between), (2, devtools.detach):
            when = {"timestamp": began + 0.15 * count}
            if by == "mouse":
                for kind in "mousePressed", "mouseReleased":
                    press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": count}
                    devtools.send("Input.dispatchMouseEvent", press | when)
            else:
                for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
                    devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points} | when)
            then()

    def expect_face(self, face):
        expect(self.face).to_have_attribute("data-face", face)


class Stepper(Widget):
    def __init__(self, within):
        super().__init__(within.get_by_role("group", name="Flood fill", exact=True).first)
        self.slider = self.root.get_by_label("Step")
        self.sentence = self.root.locator(".msw-sentence").first
        self.calls = self.root.get_by_role("list", name="Calls").first.get_by_role("listitem")
        self.line = self.root.locator(".msw-code [aria-current=step]")

    def to_the_end(self):
        self.slider.press("End")

    def cut_lines(self):
        """The lines of the listing of which only a part can be seen."""
        return self.root.locator(".msw-code").evaluate(
            """code => [...code.children].filter(line => {
                const [box, own] = [code, line].map(each => each.getBoundingClientRect());
                const seen = Math.min(own.bottom, box.bottom) - Math.max(own.top, box.top);
                return seen > 1 && seen < own.height - 1 && getComputedStyle(line).opacity !== "0";
            }).map(line => line.textContent)"""
        )
