#!/usr/bin/env python3
"""Check the dialects against the real libraries' answers, and against real selectors.

Every query in SHARED/corpus/oracle must give what pywinauto or uiautomation gave. Every line of
selectors.jsonl must be accepted unless it is marked invalid, and one that was written with a
WebDriver strategy must find, through `using`, what its XPath form finds.
"""

from collections.abc import Iterator
from pathlib import Path

from harness import Answer, Json, Tool, argument_parser, finish, json_lines

REFUSALS = ("KeyError", "TypeError", "Exception")
# Where the exception's name does not give our status.
EXCEPTIONS = {
    # An index past the end depends on the screen, so it cannot make a catalog invalid.
    'child_window(control_type="Button", ctrl_index=99)': "unmatched",
    # With no property to search for, the library raises this on every screen.
    "Control(searchDepth=1)": "refused",
}


def agrees(dialect: str, line: Json, answer: Answer) -> bool:
    raised, paths = line.get("raises"), line["paths"]
    if line["query"] in EXCEPTIONS:
        return answer.status == EXCEPTIONS[line["query"]]
    if "note" in line and answer.status == "undecidable":
        return True
    if raised in REFUSALS:
        return answer.status == "refused"
    if dialect == "uiautomation" and paths:
        # The library takes the first of several, which we list first and call ambiguous.
        return answer.status in ("matched", "ambiguous") and answer.paths[:1] == paths
    is_ambiguous = raised == "ElementAmbiguousError" or len(paths) > 1
    return answer == Answer(
        "ambiguous" if is_ambiguous else "matched" if paths else "unmatched", paths
    )


def check_oracle(tool: Tool, oracle: Path, dialect: str) -> Iterator[str]:
    lines = json_lines(oracle / f"{dialect}.jsonl")
    selectors = [{"dialect": dialect, "query": line["query"]} for line in lines]
    answers = tool.answers(oracle / "tree.json", selectors)
    for line, answer in zip(lines, answers, strict=True):
        if not agrees(dialect, line, answer):
            yield f"{dialect}: {line}\n  ours: {answer}"
    undecided = sum(answer.status == "undecidable" for answer in answers)
    print(f"{dialect}: {len(lines)} of the library's answers, {undecided} undecidable")


def check_selectors(tool: Tool, corpus: Path) -> Iterator[str]:
    lines = json_lines(corpus / "selectors.jsonl")
    selectors = [{"dialect": line["dialect"], "query": line["query"]} for line in lines]
    by_strategy = {
        index: {"dialect": line["dialect"], "using": line["using"], "query": line["literal"]}
        for index, line in enumerate(lines)
        if "literal" in line
    }
    for dump in sorted(corpus.glob("page-source/*.xml")):
        answers = tool.answers(dump, selectors)
        for line, answer in zip(lines, answers, strict=True):
            if (answer.status != "refused") != line.get("valid", True):
                yield f"{dump.name}: {line}\n  ours: {answer}"
        literal_answers = tool.answers(dump, list(by_strategy.values()))
        for index, answer in zip(by_strategy, literal_answers, strict=True):
            if answer != answers[index]:
                yield f"{dump.name}: {lines[index]}\n  using: {answer}\n  XPath: {answers[index]}"
    print(f"{len(lines)} real selectors, {len(by_strategy)} of them through `using` too")


def main() -> None:
    args = argument_parser(__doc__).parse_args()
    corpus = args.shared / "corpus"
    finish(
        [
            *check_oracle(args.tool, corpus / "oracle", "pywinauto"),
            *check_oracle(args.tool, corpus / "oracle", "uiautomation"),
            *check_selectors(args.tool, corpus),
        ]
    )


if __name__ == "__main__":
    main()
