"""Plays the jobs of a GitHub, GitLab or Azure recipe on this machine.

Commands run as written, in their own shell. Checkouts and artifacts are copies of folders. Which
jobs a service would start, and on what machine, is not played.
"""

import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from harness import Json
from sample_team import Agent, Outcome, parse_yaml

# The steps that a clone and an Agent stand in for.
UNPLAYED = (
    "actions/checkout",
    "actions/setup-python",
    "UsePythonVersion@0",
)


@dataclass
class Job:
    """One job of a recipe, as it runs. Its exit code is that of the first step to fail."""

    agent: Agent
    artifacts: Path
    pwsh: Path
    shard: int
    outcomes: list[Outcome] = field(default_factory=list)

    def outcome(self) -> Outcome:
        code = next((outcome.code for outcome in self.outcomes if outcome.code != 0), 0)
        return Outcome(code, "".join(outcome.output for outcome in self.outcomes))

    def has_failed(self) -> bool:
        return self.outcome().code != 0

    def bash(self, script: str) -> None:
        self.outcomes.append(self.agent.run("bash", "-e", "-c", script))

    def powershell(self, script: str) -> None:
        script = f"$ErrorActionPreference = 'Stop'\n{script}\nexit $LASTEXITCODE"
        self.outcomes.append(self.agent.run(self.pwsh, "-NoProfile", "-Command", script))

    def upload(self, artifact: str, path: str) -> None:
        source = self.agent.folder / path
        target = self.artifacts / artifact
        if source.is_dir():
            shutil.copytree(source, target)
        elif source.is_file():
            target.mkdir(exist_ok=True)
            shutil.copy(source, target)
        else:
            self.outcomes.append(Outcome(1, f"there is no {path} to upload\n"))

    def download(self, pattern: str, path: str, *, merge: bool) -> None:
        for artifact in self.artifacts.glob(pattern):
            target = self.agent.folder / path / ("" if merge else artifact.name)
            shutil.copytree(artifact, target, dirs_exist_ok=True)


@dataclass(frozen=True)
class ActionRun:
    outcome: Outcome
    outputs: str
    summary: str


@cache
def parse_action(text: str) -> Json:
    action: Json = parse_yaml(text)
    return action


def expand_github(text: object, context: dict[str, str]) -> str:
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: context[match[1]], str(text))


def run_action(agent: Agent, folder: Path, inputs: Json) -> ActionRun:
    """Runs the step of a composite action, as GitHub's runner would."""
    action = parse_action((folder / "action.yml").read_text(encoding="utf-8"))
    context = {}
    for name, declared in action["inputs"].items():
        context[f"inputs.{name}"] = str(inputs.get(name, declared.get("default", "")))
    [step] = action["runs"]["steps"]
    for name, value in step["env"].items():
        agent.env[name] = expand_github(value, context)
    agent.env.update(GITHUB_ACTIONS="true", GITHUB_ACTION_PATH=str(folder))
    agent.env["RUNNER_TEMP"] = str(agent.home)
    for name in ("GITHUB_PATH", "GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY"):
        agent.env[name] = str(agent.home / name)
        (agent.home / name).write_bytes(b"")
    script = agent.home / "step"
    script.write_text(expand_github(step["run"], context), encoding="utf-8")

    outcome = agent.run(step["shell"], script)

    for added in (agent.home / "GITHUB_PATH").read_text(encoding="utf-8").splitlines():
        agent.env["PATH"] = f"{added}:{agent.env['PATH']}"
    return ActionRun(
        outcome,
        outputs=(agent.home / "GITHUB_OUTPUT").read_text(encoding="utf-8"),
        summary=(agent.home / "GITHUB_STEP_SUMMARY").read_text(encoding="utf-8"),
    )


def play_github(recipe: Json, name: str, job: Job) -> None:
    definition = recipe["jobs"][name]
    context = {"matrix.shard": str(job.shard), "github.workspace": str(job.agent.folder)}
    for variable, value in definition.get("env", {}).items():
        job.agent.env[variable] = expand_github(value, context)
    for step in definition["steps"]:
        if job.has_failed() and "!cancelled()" not in step.get("if", ""):
            continue
        action = step.get("uses", "").partition("@")[0]
        inputs = {key: expand_github(value, context) for key, value in step.get("with", {}).items()}
        if step.get("shell") == "powershell":
            job.powershell(step["run"])
        elif action.startswith("./"):
            job.outcomes.append(run_action(job.agent, job.agent.folder / action, inputs).outcome)
        elif action == "actions/upload-artifact":
            job.upload(inputs["name"], inputs["path"])
        elif action == "actions/download-artifact":
            merge = inputs.get("merge-multiple") == "True"
            job.download(inputs["pattern"], inputs["path"], merge=merge)
        elif action == "github/codeql-action/upload-sarif":
            job.upload("sarif", inputs["sarif_file"])
        elif action not in UNPLAYED:
            raise NotImplementedError(step)


def play_gitlab(recipe: Json, name: str, job: Job) -> None:
    definition = {**recipe.get(recipe[name].get("extends"), {}), **recipe[name]}
    job.agent.env["CI_NODE_INDEX"] = str(job.shard)
    for variable, value in definition.get("variables", {}).items():
        job.agent.env[variable] = value.replace("$CI_PROJECT_DIR", str(job.agent.folder))
    for needed in definition.get("needs", []):
        [path] = recipe[needed]["artifacts"]["paths"]
        job.download(f"{needed}-*", path, merge=True)
    shell = job.bash if "image" in definition else job.powershell
    for command in definition["before_script"] + definition["script"]:
        if not job.has_failed():
            shell(command)
    for command in definition.get("after_script", []):
        shell(command)
    artifacts = definition["artifacts"]
    if not job.has_failed() or artifacts.get("when") == "always":
        for path in [*artifacts["paths"], *artifacts.get("reports", {}).values()]:
            job.upload(f"{name}-{job.shard}", path)


def expand_azure(text: str, job: Job) -> str:
    text = text.replace("$(System.DefaultWorkingDirectory)", str(job.agent.folder))
    return text.replace("$(System.JobPositionInPhase)", str(job.shard))


def play_azure(recipe: Json, name: str, job: Job) -> None:
    [definition] = [each for each in recipe["jobs"] if each["job"] == name]
    for variable, value in definition.get("variables", {}).items():
        job.agent.env[variable] = expand_azure(value, job)
    for step in definition["steps"]:
        if job.has_failed() and step.get("condition") != "succeededOrFailed()":
            continue
        if "script" in step:
            job.bash(expand_azure(step["script"], job))
        elif "powershell" in step:
            job.powershell(expand_azure(step["powershell"], job))
        elif "publish" in step:
            job.upload(expand_azure(step["artifact"], job), step["publish"])
        elif step["task"] == "PublishTestResults@2":
            job.upload(f"{name}-results", step["inputs"]["testResultsFiles"])
        elif step["task"] == "DownloadPipelineArtifact@2":
            pattern = step["inputs"]["itemPattern"].removesuffix("/**")
            job.download(pattern, expand_azure(step["inputs"]["targetPath"], job), merge=False)
        elif step["task"] not in UNPLAYED:
            raise NotImplementedError(step)


@dataclass(frozen=True)
class Service:
    name: str
    file: str
    schema_flags: str
    play: Callable[[Json, str, Job], None]


# In the order of their recipes in docs/ci.md.
SERVICES = (
    Service(
        "GitHub",
        ".github/workflows/selectors.yml",
        "--builtin-schema=github-workflows",
        play_github,
    ),
    Service(
        "GitLab",
        ".gitlab-ci.yml",
        "--builtin-schema=gitlab-ci --regex-variant=nonunicode",
        play_gitlab,
    ),
    Service(
        "Azure",
        "azure-pipelines.yml",
        "--builtin-schema=azure-pipelines --regex-variant=nonunicode",
        play_azure,
    ),
)
