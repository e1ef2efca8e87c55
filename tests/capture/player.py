"""Drives a program of players/, which holds a client and its helper, one search at a time.

    start       starts an app, and answers `started`
    find A B    finds the window with the id A, and B within it; answers `found` or `missing`
    all A B     the same, with a plural search for B
    xpath A B   the same, with FlaUI's XPath for B

Any other outcome of a search ends the program.
"""

import subprocess
from contextlib import contextmanager

from mock_server import Server


class Player:
    def __init__(self, client, process, server, folder):
        self.client = client
        self.process = process
        self.server = server
        self.folder = folder
        self.app = None
        self.earlier_files = set()

    def ask(self, line):
        print(line, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().strip()

    def start_app(self):
        assert self.ask("start") == "started"
        self.app = self.server.latest_app

    def forget_files(self):
        self.earlier_files = set(self.folder.glob("*"))

    def new_files(self):
        return sorted(set(self.folder.glob("*")) - self.earlier_files)

    def new_dumps(self):
        return [file.read_text(encoding="utf-8") for file in self.new_files()]


@contextmanager
def playing(client, workspace, *, is_on=True):
    folder = workspace / "dumps"
    with Server() as server:
        environment = client.environment(server, folder if is_on else None)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(client.player_command, cwd=workspace, env=environment, **pipes) as p:
            try:
                yield Player(client, p, server, folder)
            finally:
                p.kill()
