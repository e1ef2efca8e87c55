"""The command lines on which compare-builds.py runs two builds, with their inputs.

A scenario is named COMMAND/INPUT. Selectors are batched in catalogs, and the slower commands get
the smaller dumps, so that a debug build can run them all.
"""

import json
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from xml.etree import ElementTree

from harness import DIALECTS, Json, Tool, corpus_dumps, json_lines
from mutations import Node, from_page_source, mutate, selector_styles
from xpath_queries import Generator, Sample

# Contents by relative path.
Files = dict[str, bytes]

ROOT = Path(__file__).resolve().parent.parent
TESTDATA = ROOT / "testdata"
SUBCOMMANDS = ("accept", "tree", "import", "query", "redact", "suggest", "diff", "repair", "verify")
ALL_OUTPUTS = (
    "--out-json out/r.json --out-md out/r.md --out-html out/r.html --out-junit out/r.xml "
    "--out-sarif out/r.sarif --annotations always"
)
SMALL_DUMP_BYTES = 35_000
DAMAGED_COPIES = 4
SELECTORS_PER_MUTATED_DUMP = 40

USAGE_ERRORS = (
    *("", "--dump", "-dump", "--strict", "--dumb x", "stray", "tre x", "--dump missing.json"),
    *("tree", "query screens/orders.json", "redact screens", "import", "suggest", "verify"),
    *("diff before", "repair --from before", "completions", "completions nosuch"),
    *("--dump screens --deny nosuch", "--dump screens --var novalue", "--dump 'none*.json'"),
    *("--dump screens --reveal all", "--dump screens --encoding nosuch", "--dump suite"),
    *("--dump screens --max-matches many", "--dump screens --catalog missing.toml"),
    *("--dump screens --baseline missing.json", "--dump screens --baseline screens/orders.json"),
    *("--dump screens --out-json screens/orders.json", "--dump screens --out-md before"),
    *("--dump screens --out-json a --out-md a", "--dump screens --strict --strict", "--dump -"),
    *("--dump screens --out-html uia-selectors.toml/r.html", "--dump screens --strict=maybe"),
    *("tree screens", "tree screens/orders.json --json=1", "query screens/orders.json a b"),
    *("query screens/orders.json //a --dialect nosuch", "query screens/orders.json a --using b"),
    *("redact screens --out screens", "redact screens before --out out", "import missing"),
    *("import screens", "import suite --wrapper nonsense", "import suite --dialect pywinauto"),
    *("suggest screens/orders.json --path root/99", "suggest screens --path nonsense"),
    *("diff before screens/orders.json", "diff missing screens", "verify screens/orders.json"),
    *("repair --from before --to missing", "verify missing.json", "verify uia-selectors.toml"),
)
DEMO_CHECKS = (
    *("", "--strict", "--reveal catalog", "--max-matches 1", "--max-matches 0 --strict=false"),
    *("--strict --deny positional,text-dependent", "--allow positional --allow text-dependent"),
)
DEMO_QUERIES = (
    *("//Button", "//Button --max-matches 2", "//Button --reveal catalog", "//Button[", "//Slider"),
    "\"//ToolBar/Button[@AutomationId='btnExport']\"",
    "\"//*[@Name='No such name']\"",
    "/Window --start desktop",
    "btnExportcsv --using 'accessibility id'",
    "Button --using 'class name' --dialect novawindows",
    "'#btnNewOrder' --using 'css selector' --dialect flaui",
    "'FindFirstChild(cf => cf.ByAutomationId(\"btnNewOrder\"))' --dialect flaui",
    "'child_window(control_type=\"Button\")' --dialect pywinauto",
    "'ButtonControl(searchDepth=1, foundIndex=2)' --dialect uiautomation",
)


@dataclass(frozen=True)
class Command:
    """`files` are written just before it runs."""

    arguments: Sequence[str]
    stdin: bytes = b""
    environment: dict[str, str] = field(default_factory=dict)
    files: Files = field(default_factory=dict)


@dataclass(frozen=True)
class Scenario:
    """Commands that run one after another in a folder that starts with `files`."""

    name: str
    files: Files
    commands: Sequence[Command]


def scenario(name: str, files: Files, *lines: str | Command) -> Scenario:
    commands = [Command(shlex.split(line)) if isinstance(line, str) else line for line in lines]
    return Scenario(name, files, commands)


def read_folder(folder: Path, prefix: str = "") -> Files:
    return {
        prefix + file.relative_to(folder).as_posix(): file.read_bytes()
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }


def json_catalog(selectors: Sequence[Json]) -> bytes:
    lines = ",\n".join(json.dumps({"id": f"s{i}", **entry}) for i, entry in enumerate(selectors))
    return f'{{"version": 1, "selector": [\n{lines}]}}'.encode()


def damaged(contents: bytes, dice: Random) -> bytes:
    """Cut off, or with a few bytes taken out, repeated or replaced."""
    at = dice.randrange(len(contents))
    head, tail = contents[:at], contents[at:]
    return dice.choice((head, head + tail[7:], head + tail[:9] + tail, head + b"\xe9" + tail[1:]))


def usage(demo: Files) -> Iterator[Scenario]:
    yield scenario("help/check", {}, "--help", "-h", "--version", "help")
    for command in (*SUBCOMMANDS, "completions"):
        yield scenario(f"help/{command}", {}, f"{command} --help", f"{command} -h")
    for shell in ("bash", "zsh", "fish", "powershell", "elvish"):
        yield scenario(f"completions/{shell}", {}, f"completions {shell}")
    yield scenario("usage/errors", demo, *USAGE_ERRORS)


def demo_checks(demo: Files) -> Iterator[Scenario]:
    checks = [f"--dump screens {flags} {ALL_OUTPUTS}" for flags in DEMO_CHECKS]
    yield scenario("check/demo", demo, *checks)
    yield scenario(
        "check/demo-inputs",
        demo,
        "-dump=screens/orders.json -out-json r.json -out-md=r.md -strict",
        "--dump 'before/*.json' --dump screens/orders.json --out-json r.json",
        Command(["--dump", "-", "--out-json", "r.json"], stdin=demo["screens/orders.json"]),
        Command(["--dump", "screens"], environment={"GITHUB_ACTIONS": "true"}),
        Command(["--dump", "screens", "--strict"], environment={"CLICOLOR_FORCE": "1"}),
        Command(["--dump", "screens", "--strict"], environment={"SOURCE_DATE_EPOCH": "5000000000"}),
        Command(["--dump", "screens"], environment={"SOURCE_DATE_EPOCH": "soon"}),
    )
    for old, new in (("before", "screens"), ("screens", "before"), ("screens", "screens/ord*")):
        yield scenario(
            f"check/baseline-{old}-to-{new.replace('/ord*', '-in-part')}",
            demo,
            f"--dump {old} --out-json baseline.json",
            f"--dump {new} --baseline baseline.json --strict {ALL_OUTPUTS}",
        )
    sample = {"dump.json": (TESTDATA / "n12r-2026-07-09-uia-redacted.json").read_bytes()}
    yield scenario("check/sample", sample, f"--dump dump.json --strict {ALL_OUTPUTS}")
    no_root = {"dump.json": b'{"root": null}'}
    yield scenario("check/no-root", no_root, f"--dump dump.json {ALL_OUTPUTS}")


def demo_commands(demo: Files) -> Iterator[Scenario]:
    for flags, name in (("", "demo"), ("--json", "demo-json")):
        queries = [f"query screens/orders.json {query} {flags}" for query in DEMO_QUERIES]
        yield scenario(f"query/{name}", demo, *queries)
    yield scenario(
        "verify/demo",
        demo,
        "--dump screens --deny positional --out-json r.json",
        "verify r.json",
        Command(["verify", "r.json"], files={"screens/orders.json": demo["before/orders.json"]}),
        Command(["verify", "r.json"], files={"screens/orders.json": b"{"}),
    )
    yield from redaction("demo", demo, "screens")
    yield from comparison("demo", demo, "before", "screens")
    yield from repairs("demo", demo, "--from before --to screens")
    yield from suggestions("demo", demo, "screens", DIALECTS)
    yield from suggested_repairs("demo", demo, "before", "screens", DIALECTS)


def redaction(name: str, files: Files, dumps: str, flags: str = "") -> Iterator[Scenario]:
    yield scenario(
        f"redact/{name}",
        files,
        f"redact {dumps} --out redacted {flags}",
        f"--dump redacted --out-json r.json {flags}",
    )


def comparison(name: str, files: Files, old: str, new: str) -> Iterator[Scenario]:
    yield scenario(f"diff/{name}", files, f"diff {old} {new}", f"diff {old} {new} --json")


def repairs(name: str, files: Files, flags: str) -> Iterator[Scenario]:
    yield scenario(f"repair/{name}", files, f"repair {flags}", f"repair {flags} --write --json")


def suggestions(name: str, files: Files, dumps: str, dialects: Sequence[str]) -> Iterator[Scenario]:
    for dialect in dialects:
        suggest = f"suggest {dumps} --dialect {dialect}"
        yield scenario(
            f"suggest/{name}-{dialect}",
            files,
            f"{suggest} --out uia-selectors.toml",
            f"{suggest} --json --out new.json",
            f"{suggest} --path root/0 --path root/1/0 --reveal catalog",
        )


def suggested_repairs(
    name: str, files: Files, old: str, new: str, dialects: Sequence[str]
) -> Iterator[Scenario]:
    for dialect in dialects:
        yield scenario(
            f"repair/{name}-{dialect}",
            files,
            f"suggest {old} --dialect {dialect} --out suggested.toml",
            f"repair --from {old} --to {new} --catalog suggested.toml --write",
        )


def stored_files() -> Iterator[Scenario]:
    files = read_folder(TESTDATA / "stored/v1")
    yield scenario(
        "check/stored",
        files,
        f"--dump dumps --strict --baseline saved-report.json {ALL_OUTPUTS}",
        f"--dump dumps --var row=2 {ALL_OUTPUTS}",
        "--dump dumps --var row=second --var unused=1",
    )
    yield scenario("verify/stored", files, "verify saved-report.json")
    yield from redaction("stored", files, "dumps")
    raw = files | read_folder(TESTDATA / "formats", "raw/")
    yield from redaction("stored-list", raw, "raw/page-source.xml raw/axe.snapshot", "--var row=2")
    dice = Random("stored")
    for name in ("uia-selectors.toml", "uia-selectors.text-tests.json", "saved-report.json"):
        check = ["--dump", "dumps", "--baseline", "saved-report.json", "--out-json", "r.json"]
        arguments = ["verify", name] if name == "saved-report.json" else check
        copies = [damaged(files[name], dice) for _ in range(4 * DAMAGED_COPIES)]
        commands = [Command(arguments, files={name: copy}) for copy in copies]
        yield scenario(f"check/damaged-{name}", files, *commands)


def formats() -> Iterator[Scenario]:
    catalog = {"uia-selectors.toml": (TESTDATA / "stored/v1/uia-selectors.toml").read_bytes()}
    for name, contents in read_folder(TESTDATA / "formats").items():
        files = {name: contents}
        yield scenario(f"tree/{name}", files, f"tree {name}", f"tree {name} --json")
        yield scenario(f"check/{name}", files | catalog, f"--dump {name} {ALL_OUTPUTS}")
        redact = f"redact {name} --out redacted.json"
        yield scenario(f"redact/{name}", files, redact, f"{redact} --reveal catalog")
        yield from redaction(f"{name}-with-catalog", files | catalog, name)

        dice = Random(name)
        copies = [damaged(contents, dice) for _ in range(DAMAGED_COPIES)]
        commands = [Command(["tree", name], files={name: copy}) for copy in copies]
        yield scenario(f"tree/damaged-{name}", {}, *commands)

        if not name.endswith(".a11ytest"):
            text = contents.decode(errors="replace")
            encodings = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "gbk")
            copies = [text.encode(encoding, errors="replace") for encoding in encodings]
            commands = [Command(["tree", name], files={name: copy}) for copy in copies]
            yield scenario(f"tree/encoded-{name}", {}, *commands, f"tree {name} --encoding gbk")


def imports() -> Iterator[Scenario]:
    for folder in sorted(path for path in (TESTDATA / "import").iterdir() if path.is_dir()):
        files = read_folder(folder, "suite/")
        dice = Random(folder.name)
        edited = {name: damaged(contents, dice) for name, contents in files.items()}
        yield scenario(
            f"import/{folder.name}",
            files,
            "import suite --check",
            "import suite",
            "import suite --check",
            "import suite --out other/c.json --dialect novawindows --wrapper Type:2=name",
            Command(["import", "suite", "--check"], files=edited),
            "import suite",
            "import suite --encoding windows-1252",
        )


def small_pairs() -> Iterator[Scenario]:
    files = read_folder(TESTDATA / "diff") | read_folder(TESTDATA / "repair")
    yield from comparison("toolbar", files, "old.json", "new.json")
    yield from repairs("toolbar", files, "--from old.json --to new.json --catalog catalog.toml")
    yield from suggestions("checkout", read_folder(TESTDATA / "suggest"), "checkout.json", DIALECTS)


def mutated(name: str, root: Node, seeds: int) -> Iterator[Scenario]:
    """Seeded changes to one dump, under selectors in the styles that people write."""
    nodes = dict(root.walk())
    styles = [entry for path in nodes if path != "root" for entry in selector_styles(nodes, path)]
    # A quote in a Name would make the whole catalog invalid.
    styles = [entry for entry in styles if entry.get("query", "").count("'") in (0, 2)]
    for seed in range(seeds):
        label = f"mutated-{name}-{seed}"
        dice = Random(label)
        changed, _ = mutate(root, dice, mutations=8)
        selectors = dice.sample(styles, min(len(styles), SELECTORS_PER_MUTATED_DUMP))
        files = {
            "old.json": json.dumps({"root": root.native()}).encode(),
            "new.json": json.dumps({"root": changed.native()}).encode(),
            "c.json": json_catalog(selectors),
        }
        yield from comparison(label, files, "old.json", "new.json")
        yield from repairs(label, files, "--from old.json --to new.json --catalog c.json")
        dialect = DIALECTS[seed % len(DIALECTS)]
        yield from suggested_repairs(label, files, "old.json", "new.json", [dialect])
        yield scenario(
            f"check/{label}",
            files,
            "--dump old.json --catalog c.json --out-json baseline.json",
            f"--dump new.json --catalog c.json --baseline baseline.json --strict {ALL_OUTPUTS}",
        )


def from_native(element: Json) -> Node:
    fields = {key: value for key, value in element.items() if key != "children"}
    return Node(fields, [from_native(child) for child in element.get("children", [])])


def batch(tool: Tool, name: str, dump: Path, selectors: Sequence[Json]) -> Iterator[Scenario]:
    """One refused query makes a catalog invalid, so those get a catalog of their own."""
    accepted: list[Json] = []
    refused: list[Json] = []
    for selector, answer in zip(selectors, tool.answers(dump, selectors), strict=True):
        (refused if answer.status == "refused" else accepted).append(selector)
    files = {dump.name: dump.read_bytes(), "c.json": json_catalog(accepted)}
    check = f"--dump {dump.name} --catalog c.json --strict"
    yield scenario(f"check/{name}", files, f"{check} --out-json r.json")
    yield from redaction(name, files, dump.name, "--catalog c.json")
    if refused:
        files = files | {"c.json": json_catalog(refused)}
        yield scenario(f"check/{name}-refused", files, f"{check} {ALL_OUTPUTS}")


def samples_of(element: ElementTree.Element, ancestors: list[str]) -> Iterator[Sample]:
    needed = dict.fromkeys(("AutomationId", "x", "y", "width", "height"), "")
    yield Sample(element.tag, needed | element.attrib, ancestors)
    for child in element:
        yield from samples_of(child, [*ancestors, element.tag])


def generated_xpath(tool: Tool) -> Iterator[Scenario]:
    dump = TESTDATA / "formats/page-source.xml"
    root = ElementTree.fromstring(dump.read_text(encoding="utf-8-sig"))
    for dialect in ("winappdriver", "novawindows", "flaui"):
        generator = Generator(list(samples_of(root, [])), dialect)
        queries = [generator.query() for _ in range(200)] + [generator.mutant() for _ in range(100)]
        selectors = [{"dialect": dialect, "query": generator.spell(query)} for query in queries]
        yield from batch(tool, f"generated-{dialect}", dump, selectors)


def corpus(shared: Path) -> Iterator[Scenario]:
    for index, dump in enumerate([*corpus_dumps(shared), *sorted(shared.glob("corpus/not-a*/*"))]):
        name = f"corpus-{dump.name}"
        files = {dump.name: dump.read_bytes()}
        yield scenario(f"tree/{name}", files, f"tree {dump.name}")
        yield scenario(f"redact/{name}", files, f"redact {dump.name} --out redacted.json")
        if dump.stat().st_size <= SMALL_DUMP_BYTES:
            yield scenario(
                f"suggest/{name}",
                files,
                f"suggest {dump.name} --dialect {DIALECTS[index % len(DIALECTS)]} --out c.toml",
                f"--dump {dump.name} --catalog c.toml {ALL_OUTPUTS}",
            )


def real_selectors(tool: Tool, shared: Path) -> Iterator[Scenario]:
    lines = json_lines(shared / "corpus/selectors.jsonl")
    selectors = [{"dialect": line["dialect"], "query": line["query"]} for line in lines]
    selectors += [
        {"dialect": line["dialect"], "using": line["using"], "query": line["literal"]}
        for line in lines[::3]
        if "literal" in line
    ]
    calculator = shared / "corpus/page-source/calculator-narrow-result.xml"
    yield from batch(tool, "real-selectors", calculator, selectors)
    for file in sorted(shared.glob("corpus/oracle/*.jsonl")):
        selectors = [{"dialect": file.stem, "query": line["query"]} for line in json_lines(file)]
        yield from batch(tool, f"oracle-{file.stem}", file.with_name("tree.json"), selectors)


def cases(shared: Path) -> Iterator[Scenario]:
    for file in sorted([*shared.glob("cases/*/case.json"), *shared.glob("targets/*/*/case.json")]):
        case = json.loads(file.read_bytes())
        arguments = case["args"]
        command = arguments[0] if arguments and arguments[0] in SUBCOMMANDS else "check"
        if command == "check" and not any("-out-" in argument for argument in arguments):
            arguments = [*arguments, *ALL_OUTPUTS.split()]
        files = read_folder(file.parent)
        del files[file.name]
        name = "-".join(file.parent.relative_to(shared).parts)
        commands = [Command(step) for step in (*case.get("setup", []), arguments)]
        yield Scenario(f"{command}/{name}", files, commands)


def real_pairs(shared: Path) -> Iterator[Scenario]:
    screens = [sorted(folder.glob("*.json")) for folder in sorted(shared.glob("gate/*/*"))]
    pairs = {f"gate-{s[0].parts[-3]}": (s[0], s[-1]) for s in screens if len(s) > 1}
    for site in ("spotify", "twitch", "zillow"):
        folder = shared / "repair" / site
        pairs[f"site-{site}"] = (folder / "old.json", folder / "new-removed.json")
    for index, (name, (old, new)) in enumerate(pairs.items()):
        files = {"old.json": old.read_bytes(), "new.json": new.read_bytes()}
        yield from comparison(name, files, "old.json", "new.json")
        dialect = DIALECTS[index % len(DIALECTS)]
        yield from suggested_repairs(name, files, "old.json", "new.json", [dialect])
    for name in ("calculator-converter", "notepad-classic"):
        source = (shared / f"corpus/page-source/{name}.xml").read_text(encoding="utf-8-sig")
        yield from mutated(name, from_page_source(ElementTree.fromstring(source)), seeds=5)


def all_scenarios(tool: Tool, shared: Path | None) -> Iterator[Scenario]:
    """`tool` only sorts queries into accepted and refused."""
    demo = read_folder(TESTDATA / "demo")
    yield from usage(demo)
    yield from demo_checks(demo)
    yield from demo_commands(demo)
    yield from stored_files()
    yield from formats()
    yield from imports()
    yield from small_pairs()
    yield from generated_xpath(tool)
    yield from mutated("demo", from_native(json.loads(demo["before/orders.json"])["root"]), seeds=5)
    if shared:
        yield from corpus(shared)
        yield from real_selectors(tool, shared)
        yield from cases(shared)
        yield from real_pairs(shared)
