"""Single slips, put into right programs as a typist would make them: in the text, and without the checker's edits."""

import keyword
import random
import re

# A pattern, and what it may turn into.
LISTED = {
    "comparison": [(r" (<=|>=|==|!=|<|>) ", [" < ", " <= ", " > ", " >= ", " == ", " != "]), (r" not in ", [" in "])],
    "off by one": [(r" [+-] [12]\b", ["", " + 1", " - 1", " + 2"]), (r"\b[01]\b", ["0", "1", "2"])],
    "sign": [(r" [+-] ", [" + ", " - "]), (r"-(?=1)", [""]), (r" [+|]= ", [" = "])],
    "logic": [(r" and ", [" or "]), (r" or ", [" and "]), (r"\bnot (?!in)", [""]), (r"\bif (?!not)", ["if not "])],
    "jump": [
        (r"\bcontinue\b", ["break", "return"]),
        (r"\bwhile\b", ["if"]),
        (r"^(\s+)(?=[\w.]+\(.*\)$)", [r"\1return "]),
    ],
    "order": [(r"\b(\w+), (\w+)\b(?![(.\[])", [r"\2, \1"]), (r"\[(\w+)\]\[(\w+)\]", [r"[\2][\1]"])],
    "attribute": [(r"\.rows\b", [".cols"]), (r"\.cols\b", [".rows"]), (r"\.(count|is_revealed)\b", [".is_mine"])],
    "number for a name": [(r"(?<=[(\[ ])(?:r|c|row|col|i|j|x|y|a|b)(?=[,)\]])", ["0"])],
    "indent": [(r"^    ", [""]), (r"^(?= )", ["    "])],
}
# No edit is written to undo these, though one may happen to.
UNLISTED = {
    "line left out": [(r"^.*[^:]$", [""])],
    "line typed twice": [(r"^(.*[^:])$", [r"\1\n\1"])],
    "wild number": [(r"\b[012]\b", ["5", "10"])],
    "part left out": [
        (r" (and|or) [^:]+?(?= and | or |:|$)", [""]),
        (r"\b(?:max|min)\(([^,()]+), ([^,()]+)\)", [r"\1", r"\2"]),
    ],
    "wrong operator": [(r" [+-] ", [" % ", " // "])],
    "stray call": [(r"(?<![.\w])(\w+) ([+-]) (\w+)\b(?!\[)", [r"\1 \2 abs(\3)", r"abs(\1) \2 1"])],
}


def slips(source, seed):
    """Each as its kind, the program with the slip, and the lines that it would be right to point at."""
    lines, found = source.split("\n"), []
    names = sorted(set(re.findall(r"(?<![.\w])([a-z_]+)(?=,| =|\):| in )", source)) - {"self", *keyword.kwlist})
    one_for_another = {"name": [(rf"(?<![.\w]){name}\b(?!\()", names) for name in names]}
    for number, line in enumerate(lines):
        if not line.startswith(" ") or re.match(r"\s*(def |@|print)", line):
            continue
        for kind, rules in (LISTED | one_for_another | UNLISTED).items():
            for changed in _changes(line, rules):
                # A line that is gone cannot be named, so those on either side of the gap count.
                right = changed.split("\n") if changed else [lines[number - 1], lines[number + 1]]
                program = "\n".join([*lines[:number], changed, *lines[number + 1 :]])
                found.append((kind, program, {each.strip() for each in right}))
    # Every kind is drawn about as often, however many ways there are to make it.
    draw, kinds = random.Random(seed), [kind for kind, _, _ in found]
    return sorted(found, key=lambda slip: draw.expovariate(1) * kinds.count(slip[0]))


def _changes(line, rules):
    for pattern, replacements in rules:
        for match in re.finditer(pattern, line):
            changed = (line[: match.start()] + match.expand(each) + line[match.end() :] for each in replacements)
            yield from (each for each in changed if each != line)
