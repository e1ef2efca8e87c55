#!/usr/bin/env python3
"""Check the `winappdriver` dialect against libxml2 (lxml).

With SHARED, it runs on the corpus's page sources and real selectors. Without, it runs on a
synthetic page source in testdata/.

Real selectors, generated queries and malformed mutants must give the same elements in the same
order, and what lxml refuses must be refused. xpath_queries.py lists where libxml2's answers depart
from XPath 1.0, and LENIENCIES lists the malformed queries that it lets through.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from harness import Answer, Tool, argument_parser, finish, json_lines
from lxml import etree
from xpath_queries import Generator, Sample

# WinAppDriver has these on every element, empty when unset, before those of its patterns.
FIXED_ATTRIBUTES = (
    *("AcceleratorKey", "AccessKey", "AutomationId", "ClassName", "FrameworkId"),
    *("HasKeyboardFocus", "HelpText", "IsContentElement", "IsControlElement", "IsEnabled"),
    *("IsKeyboardFocusable", "IsOffscreen", "IsPassword", "IsRequiredForForm", "ItemStatus"),
    *("ItemType", "LocalizedControlType", "Name", "Orientation", "ProcessId", "RuntimeId"),
    *("x", "y", "width", "height"),
)
# It has all of FIXED_ATTRIBUTES, since a test of one that a dump never records is undecidable.
SYNTHETIC_SOURCE = Path(__file__).resolve().parent.parent / "testdata/xpath/order-desk.xml"
QUERIES_PER_MUTANT = 4
# Without this, agreeing that nothing matches would pass.
LEAST_SHARE_FOUND = 0.4

# libxml2 notices these only if it comes to evaluate them; we refuse them on any dump.
STATIC_FAULTS = re.compile(
    "no such function|XPath 2.0|number of arguments|takes a path|joins paths|only a path can"
    "|namespace prefix|a variable is written"
)
LENIENCIES = {
    "slashes without a step between them": r"/\s+/|///",
    "an operator run together with a name": r"\s(and|or|div|mod)\w",
    "a number with an exponent": r"[\d.][eE]",
    "a call that is never closed": r"[(,]\s*$",
}


class PageSource:
    """A dump as the driver's XPath sees it."""

    def __init__(self, file: Path) -> None:
        self.file = file
        # The files say that they are UTF-16, and are not.
        parser = etree.XMLParser(encoding="utf-8", remove_blank_text=True)
        self.root = etree.fromstring(file.read_bytes(), parser)
        self.paths: dict[etree._Element, str] = {}
        self.samples: list[Sample] = []
        self.visit(self.root, "root", [])

    def visit(self, element: etree._Element, path: str, ancestors: list[str]) -> None:
        # NovaWindows spells some names in another letter case.
        spellings = {name.lower(): name for name in FIXED_ATTRIBUTES}
        attributes = dict.fromkeys(FIXED_ATTRIBUTES, "")
        for name, value in element.items():
            attributes[spellings.get(str(name).lower(), str(name))] = str(value)
        element.attrib.clear()
        element.attrib.update(list(attributes.items()))
        element.text = element.tail = None
        self.paths[element] = path
        self.samples.append(Sample(element.tag, attributes, ancestors))
        for ordinal, child in enumerate(element):
            self.visit(child, f"{path}/{ordinal}", [*ancestors, element.tag])

    def select(self, query: str) -> list[str] | None:
        """`None` if lxml refuses the query, or gives something other than nodes."""
        results: list[object] = []

        def keep(_context: object, result: object) -> bool:
            results.append(result)
            return True

        try:
            etree.XPath(query)
            # lxml starts at the top element, and the driver at the document above it.
            from_document = f"/self::node()[keep({query})]"
            etree.XPath(from_document, extensions={(None, "keep"): keep})(self.root)
        except etree.XPathError:
            return None
        if not isinstance(results[0], list):
            return None
        return [self.paths[node] for node in results[0] if isinstance(node, etree._Element)]


def is_rightly_refused(query: str, answer: Answer) -> bool:
    bare = re.sub(r"'[^']*'|\"[^\"]*\"", "''", query)
    is_lenient = any(re.search(pattern, bare) for pattern in LENIENCIES.values())
    return is_lenient or bool(STATIC_FAULTS.search(answer.cause))


def compare(
    tool: Tool, source: PageSource, queries: list[str], tally: Counter[str], *, are_mutants: bool
) -> Iterator[str]:
    answers = tool.answers(source.file, [{"query": q, "expect": "some"} for q in queries])
    for query, answer in zip(queries, answers, strict=True):
        expected = source.select(query)
        if expected is None:
            outcome, agrees = "refused", answer.status == "refused"
        elif are_mutants and answer.status == "refused":
            outcome, agrees = "let through by libxml2 alone", is_rightly_refused(query, answer)
        else:
            outcome = "found" if expected else "found nothing"
            agrees = answer == Answer("matched" if expected else "unmatched", expected)
        tally[outcome] += 1
        if not agrees:
            yield f"{source.file.name}: {query!r}\n  lxml: {expected}\n  ours: {answer}"


def main() -> None:
    parser = argument_parser(__doc__, needs_shared=False)
    parser.add_argument("--queries", type=int, default=20_000, help="how many to generate")
    parser.add_argument("--seed", default="0")
    args = parser.parse_args()
    files = [SYNTHETIC_SOURCE]
    real: list[str] = []
    if args.shared:
        files = sorted(args.shared.glob("corpus/page-source/*.xml"))
        selectors = json_lines(args.shared / "corpus/selectors.jsonl")
        real = [line["query"] for line in selectors if line["dialect"] == "winappdriver"]
    sources = [PageSource(file) for file in files]

    faults: list[str] = []
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for index, source in enumerate(sources):
        generator = Generator(source.samples, f"{args.seed} {source.file.name}")
        share = range(index, args.queries, len(sources))
        batches = {
            "real": real,
            "generated": [generator.spell(generator.query()) for _ in share],
            "mutant": [generator.spell(generator.mutant()) for _ in share[::QUERIES_PER_MUTANT]],
        }
        for kind, queries in batches.items():
            if not queries:
                continue
            are_mutants = kind == "mutant"
            faults += compare(args.tool, source, queries, tallies[kind], are_mutants=are_mutants)

    for kind, tally in tallies.items():
        outcomes = ", ".join(f"{count} {outcome}" for outcome, count in tally.most_common())
        print(f"{tally.total()} {kind} queries: {outcomes}")
    if tallies["generated"]["found"] < LEAST_SHARE_FOUND * args.queries:
        faults.append("too few generated queries find anything")
    finish(faults)


if __name__ == "__main__":
    main()
