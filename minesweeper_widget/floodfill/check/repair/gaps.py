"""The edits between lines: a statement that is moved to another gap, and one that was missing from a gap."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, islice, pairwise, product

from ...program.syntax import called_name, variables_in
from .edits import bounds, mirrored, reasons_to_skip
from .mutations import Changes, Edit, Mutation
from .scopes import JUMPS, CellName, Gap, Scope, is_guard, last_line, stored, texts, unparse

MOST_CALLS = 40  # Ways of calling one helper from one gap.


def moved_lines(scope: Scope) -> Iterator[Edit]:
    """Edits that indent or dedent a statement, or that move a simple one or a guard to another gap nearby."""
    # Moving either of two adjacent statements swaps them, and the first tried is blamed. A guard is seldom at fault.
    for origin in sorted(scope.gaps, key=lambda gap: is_guard(gap.following)):
        statement = origin.following
        if statement is None or len(origin.block) == 1 or isinstance(statement, ast.FunctionDef | ast.Nonlocal):
            continue
        is_movable = is_guard(statement) or not (hasattr(statement, "body") or isinstance(statement, ast.Return))
        needed = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and type(node.ctx) is ast.Load}
        for gap in scope.gaps:
            is_inside_it = gap.block is not origin.block and _contains([statement], gap.block)
            if is_inside_it or statement in (gap.previous, gap.following):
                continue
            changes = {statement: [], **_inserted(gap, statement)}
            is_related = _contains(origin.block, gap.block) or _contains(gap.block, origin.block)
            if _is_indent(statement, origin, gap):
                yield Edit(Mutation.INDENT, (statement.lineno,), changes)
            elif is_movable and is_related and needed & {*origin.bound} <= {*gap.bound}:
                yield Edit(Mutation.SEQUENCE, (statement.lineno,), changes)


def moved_to_the_caller(scope: Scope) -> Iterator[Edit]:
    """Edits that take a statement such as `count += 1` out of an inner function, and put it before the call of that."""
    counts = [node for node in scope.nodes if isinstance(node, ast.AugAssign)]
    for gap in scope.outer.gaps if scope.outer else ():
        if called_name(getattr(gap.following, "value", None)) == scope.name:
            yield from (Edit(Mutation.SEQUENCE, (n.lineno,), {n: ["pass"], **_inserted(gap, n)}) for n in counts)


def overwritten(scope: Scope) -> Iterator[Edit]:
    """Edits that give a row or a column its value back at each turn of a loop that changes it.

    In `for r in rows: for c in cols:`, the search may do `r, c = todo.pop()`. In `for dr, dc in steps:` it may be
    `r, c = r + dr, c + dc`.
    """
    loops = {node: set(stored(ast.walk(node.target))) for node in scope.nodes if isinstance(node, ast.For)}
    for loop, own in loops.items():
        outer = {name for each in loops if loop in ast.walk(each) for name in loops[each]}
        coordinates = {name for cell in scope.cells for name in cell} - own
        changed: dict[str, int] = {}
        for node in (each for each in ast.walk(loop) if isinstance(each, ast.Assign | ast.AugAssign)):
            read = variables_in(ast.walk(node), ast.Load)
            for name in coordinates.intersection(stored(ast.walk(node))):
                takes_a_step = own & read and (name in read or isinstance(node, ast.AugAssign))
                if name in outer or takes_a_step:
                    changed.setdefault(name, node.lineno)
        if names := ", ".join(sorted(changed)):
            changes: Changes = {loop: [f"_kept = {names}", loop], loop.body[0]: [f"{names} = _kept", loop.body[0]]}
            yield Edit(Mutation.OVERWRITE, (min(changed.values()),), changes)


def missing_guards(scope: Scope, is_off_the_grid: bool) -> Iterator[Edit]:
    """Edits that add a guard such as `if cell in seen: continue`, with a bounds check if the run left the grid."""
    yield from _same_color_guard(scope)
    for gap in scope.gaps:
        yield from _insertions(gap, Mutation.MISSING_GUARD, _special_cases(gap, scope))
    for gap in scope.gaps:
        for cell in scope.newest_cells(gap.bound)[:1] if gap.following else ():
            yield from _insertions(gap, Mutation.MISSING_GUARD, _guards(cell, gap, scope, is_off_the_grid))


def missing_steps(scope: Scope, helpers: Mapping[str, Scope]) -> Iterator[Edit]:
    """Edits that add a step such as `seen.add(cell)`, `count += 1`, a `return`, or a call of one of the `helpers`."""
    gaps = [gap for gap in scope.gaps if not isinstance(gap.previous, JUMPS)]
    for gap in gaps:
        yield from _directions(gap, scope)
        yield from _insertions(gap, Mutation.MISSING_JUMP, _jumps(gap, scope))
        yield from _insertions(gap, Mutation.MISSING_STEP, _updates(gap, scope))
        for cell in scope.newest_cells(gap.bound):
            yield from _insertions(gap, Mutation.MISSING_STEP, _marks(cell, gap, scope))
    for gap in reversed(gaps):  # To go on from a cell is the last thing that is done with it.
        for cell in scope.newest_cells(gap.bound):
            pushes = (f"{waiting}.append({cell.whole})" for waiting in scope.holding("list", among=gap.bound))
            yield from _insertions(gap, Mutation.MISSING_STEP, pushes)
            yield from _insertions(gap, Mutation.MISSING_CALL, _calls(cell, gap, scope, helpers))


def missing_definitions(scope: Scope, name: str) -> Iterator[Edit]:
    """Edits that define a name after a NameError. Only `global` and `nonlocal` have a line to show the student."""
    uses = [node.lineno for node in ast.walk(scope.tree) if isinstance(node, ast.Name) and node.id == name]
    if not uses or not scope.gaps:
        return
    if name in scope.assigned:
        yield from _insertions(
            scope.gaps[0], Mutation.DECLARATION, (f"{word} {name}" for word in ("nonlocal", "global"))
        )
    values = ["0", "set()", "[]", *(scope.sides or ())]
    for gap in scope.gaps:
        if gap.following and gap.following.lineno <= min(uses) <= (gap.following.end_lineno or 0):
            entries = [cell.within(grid) for cell in scope.newest_cells(gap.bound) for grid in scope.holding("grid")]
            statements = [f"{name} = {value}" for value in values + entries]
            yield from (Edit(Mutation.MISSING_VALUE, (), _inserted(gap, each)) for each in statements)


def _insertions(gap: Gap, kind: Mutation, statements: Iterator[str]) -> Iterator[Edit]:
    """Edits that put each statement into a gap. The last line of a block above is shown only if no line follows."""
    previous, following = gap.previous, gap.following
    above = [last_line(previous)] if previous and (not following or last_line(previous) == previous.lineno) else []
    below = [following.lineno] if following else []
    return (Edit(kind, (*above, *below), _inserted(gap, statement)) for statement in statements)


def _inserted(gap: Gap, statement: ast.stmt | str) -> Changes:
    return {gap.following: [statement, gap.following]} if gap.following else {gap.block[-1]: [gap.block[-1], statement]}


def _marks(cell: CellName, gap: Gap, scope: Scope) -> Iterator[str]:
    holding = partial(scope.holding, among=gap.bound)
    grids = holding("grid")
    if holding("set") or len(grids) > 1:  # The fill has another place for its marks, so leave its input alone.
        grids = [grid for grid in grids if grid not in holding("input")]
    values = [name for name in scope.values if name in gap.bound]
    marks = ["True", *values, *scope.constants, *(f"str({name})" for name in values if scope.has_text_cells)]
    yield from (f"{cell.within(grid)} = {mark}" for grid in grids for mark in marks)
    yield from (f"{seen}.{method}({cell.whole})" for seen in holding("set") for method in ("add", "discard"))
    yield from (f"{board}.reveal({cell.whole})" for board in holding("board"))
    yield from (f"{seen}[{cell.whole}] = True" for seen in holding("dict"))
    if "][" not in scope.text:  # It may be a union-find's union.
        yield from (f"{parents}[{cell.row}] = {cell.col}" for parents in holding("list", "dict"))


def _updates(gap: Gap, scope: Scope) -> Iterator[str]:
    counts = [name for name in scope.values if name in gap.bound and name not in scope.parameters]
    yield from (f"{name} {change}" for name in counts for change in ("+= 1", "-= 1", "= 0"))
    if gap.in_loop and not gap.following:  # The next wave takes the place of the last.
        waves = scope.holding("set", "list", among=gap.bound)
        yield from (f"{old} = {new}" for old, new in combinations(waves, 2))


def _jumps(gap: Gap, scope: Scope) -> Iterator[str]:
    if not gap.following:
        yield from ("continue", "break") if gap.in_loop else ()
        results = [*scope.values, *scope.holding("grid", "list"), *(f"len({each})" for each in scope.holding("set"))]
        yield from (
            f"return {result}" for result in dict.fromkeys(["", "1", "0", "-1", *results, *scope.arguments[:1]])
        )


def _guards(cell: CellName, gap: Gap, scope: Scope, needs_bounds: bool) -> Iterator[str]:
    results = [node.value for node in scope.nodes if isinstance(node, ast.Return)]
    adds_up = any(isinstance(result, ast.Constant | ast.BinOp) for result in results)
    jump = "continue" if gap.in_loop else "return 0" if adds_up else "return"
    outside = f"not ({' and '.join(bounds(cell, scope))})"
    others = (f"{outside} or {reason}" if needs_bounds else reason for reason in reasons_to_skip(cell, scope))
    return (f"if {test}: {jump}" for test in [outside, *others])


def _special_cases(gap: Gap, scope: Scope) -> Iterator[str]:
    """Guards for two equal roots or ends, and for a count that is 0 or is not."""
    if gap.following and gap.block is scope.tree.body:
        for one, other in pairwise(gap.bound[-2:]):
            yield f"if {one} == {other}: return 0"
    if isinstance(gap.following, ast.For | ast.While | ast.Return):
        jumps = ["continue"] if gap.in_loop else ["return 0", "return -1"]
        counts = [name for name in scope.values if name in gap.bound]
        yield from (f"if {test}{name}: {jump}" for name in counts for test in ("", "not ") for jump in jumps)


def _same_color_guard(scope: Scope) -> Iterator[Edit]:
    """For paint(grid, row, col, color): the test for a start that has the new colour, beside the line that reads it."""
    if not scope.gaps or len(scope.arguments) != 4:
        return
    grid, row, col, color = scope.arguments
    start, body = CellName.pair(row, col).within(grid), scope.tree.body
    reads = [each for each in body if not isinstance(each, ast.FunctionDef) and start in unparse(each)]
    if reads:
        guard = f"if {start} == {color}: return {grid}"
        yield Edit(Mutation.MISSING_SAME_COLOR, (reads[0].lineno,), {body[0]: [guard, body[0]]})


def _directions(gap: Gap, scope: Scope) -> Iterator[Edit]:
    """Edits that add a forgotten direction, such as `fill(r - 1, c)` beside `fill(r + 1, c)` and two other steps."""
    steps = [each for each in gap.block if _step_in(each)]
    if gap.following not in steps or len(steps) < 3 or not (step := _step_in(gap.following)):
        return
    if mirrored(step) in texts(filter(None, map(_step_in, steps))):
        return
    # Opposites are written side by side, or else the steps go round the compass, and the last one was forgotten.
    named = steps[2] if len(steps) == 3 and gap.following is steps[1] else gap.following
    opposites = [mirrored(gap.following)]
    if isinstance(gap.following, ast.If):
        test = gap.following.test
        others = [mirrored(part) for part in getattr(test, "values", []) if "][" in unparse(part)]
        body = "; ".join(map(mirrored, gap.following.body))
        for cell in scope.newest_cells(gap.bound):
            row, col = (next((f"{n} {s} 1" for s in "+-" if f"{n} {s} 1" in body), n) for n in (cell.row, cell.col))
            opposites.append(f"if {' and '.join([*bounds(CellName.pair(row, col), scope), *others])}: {body}")
    line = named.lineno if named is steps[0] else last_line(named)
    yield from (Edit(Mutation.MISSING_DIRECTION, (line,), _inserted(gap, each)) for each in opposites)


def _step_in(statement: ast.AST | None) -> ast.AST | None:
    """The call with which a statement goes on to a neighbour, alone or under an `if`."""
    last = statement.body[-1] if isinstance(statement, ast.If) else statement
    call = getattr(last, "value", None)
    return call if isinstance(call, ast.Call) and mirrored(call) != unparse(call) else None


def _calls(cell: CellName, gap: Gap, scope: Scope, helpers: Mapping[str, Scope]) -> Iterator[str]:
    """Calls of each helper for a cell. A parameter gets the variable of its own name, if there is one."""
    entries = [cell.within(grid) for grid in scope.holding("grid")[:1]]
    anything = [*scope.holding("grid", "board", "set", "list", among=gap.bound), *entries, *scope.values, *scope.sizes]
    for name, helper in helpers.items():
        own = next((each for each in helper.cells if {*each} & {*helper.parameters}), None)
        known = dict(zip(own, cell, strict=True)) if own else {}
        choices = [
            [known[each]] if each in known else [each] if each in gap.bound else [*anything, *cell]
            for each in helper.arguments
        ]
        tried = islice(product(*choices), 50 * MOST_CALLS)
        calls = (arguments for arguments in tried if len({*arguments}) == len(arguments))
        yield from (f"{name}({', '.join(arguments)})" for arguments in islice(calls, MOST_CALLS))


def _is_indent(statement: ast.stmt, origin: Gap, gap: Gap) -> bool:
    """Whether the statement would stay on its line, at another depth."""
    if gap.block is origin.block or not gap.previous:
        return False
    comes_out = statement is origin.block[-1] and gap.previous.end_lineno == statement.end_lineno
    goes_in = origin.previous and not gap.following and gap.previous.end_lineno == origin.previous.end_lineno
    return bool(comes_out or goes_in)


def _contains(outer: Sequence[ast.stmt], inner: Sequence[ast.stmt]) -> bool:
    return outer[0].lineno <= inner[0].lineno <= (outer[-1].end_lineno or 0)
