"""Single slips, put into right programs as a typist would make them."""

import keyword
import random
import re
from collections import Counter

# A pattern, and what it may turn into.
RULES = {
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


def typos(source, seed):
    """The program with one slip, in every way, in an order that depends on the seed."""
    lines, found = source.split("\n"), []
    names = sorted(set(re.findall(r"(?<![.\w])([a-z_]+)(?=,| =|\):| in )", source)) - {"self", *keyword.kwlist})
    one_for_another = {"name": [(rf"(?<![.\w]){name}\b(?!\()", names) for name in names]}
    for number, line in enumerate(lines):
        for kind, rules in (RULES | one_for_another).items() if line.startswith(" ") else ():
            found += [(kind, "\n".join([*lines[:number], new, *lines[number + 1 :]])) for new in _changes(line, rules)]
    # Every kind is drawn about as often, however many ways there are to make it.
    draw, kinds = random.Random(seed), Counter(kind for kind, _ in found)
    return [program for _, program in sorted(found, key=lambda slip: draw.expovariate(1) * kinds[slip[0]])]


def _changes(line, rules):
    for pattern, replacements in rules:
        for match in re.finditer(pattern, line):
            changed = (line[: match.start()] + match.expand(each) + line[match.end() :] for each in replacements)
            yield from (each for each in changed if each != line)
