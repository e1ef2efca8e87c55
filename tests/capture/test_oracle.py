"""A helper's dump of the oracle's window gives the answers that were recorded from its library."""

import importlib
import json
import os
from pathlib import Path

import pytest
from clients import BINARY, HERE
from player import playing


def paths_in_view(node, dialect, path="root"):
    """The children that a library sees, each with its path in the raw view."""
    for index, child in enumerate(node["children"]):
        if child["is_control_element"] or dialect == "uiautomation":
            yield child, f"{path}/{index}"
        else:
            yield from paths_in_view(child, dialect, f"{path}/{index}")


def raw_path(root, path, dialect):
    node = root
    raw = "root"
    for index in path.split("/")[1:]:
        node, raw = list(paths_in_view(node, dialect, raw))[int(index)]
    return raw


@pytest.mark.skipif("CAPTURE_ORACLE" not in os.environ, reason="the oracle is not there")
@pytest.mark.dialects(("pywinauto", "uiautomation"))
def test_decides_every_query_as_the_library_does(client, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(HERE.parent.parent / "scripts")
    harness = importlib.import_module("harness")
    agrees = importlib.import_module("check-dialects").agrees
    oracle = Path(os.environ["CAPTURE_ORACLE"])
    root = json.loads((oracle / "tree.json").read_bytes())["root"]
    with playing(client, tmp_path) as player:
        player.start_app()
        player.app.windows = [root]
        assert player.ask(f"find {root['automation_id']}") == "found"
        [dump] = player.new_files()

    lines = harness.json_lines(oracle / f"{client.dialect}.jsonl")
    selectors = [{"dialect": client.dialect, "query": line["query"]} for line in lines]
    tool = harness.Tool(Path(BINARY))
    answers = tool.answers(dump, selectors)
    assert lines
    for line, answer in zip(lines, answers, strict=True):
        assert answer.status != "undecidable", line
        paths = [raw_path(root, path, client.dialect) for path in answer.paths]
        assert agrees(client.dialect, line, harness.Answer(answer.status, paths)), (line, answer)
