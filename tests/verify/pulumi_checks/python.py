"""Python: pyright against the real SDKs, Ruff, and a run under Pulumi's mocks."""

import json
import sys
from pathlib import Path

from .program import Program, blame, blame_format, run, run_under_mocks, write
from .toolchains import node_modules, python_environment

MAIN_FILE = "__main__.py"


def check(programs: list[Program], folder: Path) -> None:
    python = python_environment() / "bin/python"
    ruff = Path(sys.executable).with_name("ruff")
    pyright = node_modules() / ".bin/pyright"
    files = [write(folder / f"{program.label}.py", program.source) for program in programs]
    said = json.loads(run(pyright, "--outputjson", "--pythonpath", python, *files, cwd=folder))
    assert said["summary"]["filesAnalyzed"] == len(files)
    blame(programs, (f"{each['file']}: {each['message']}" for each in said["generalDiagnostics"]))

    quiet = ("--isolated", "--no-cache", "--quiet", "--output-format=concise")
    said = run(ruff, "check", *quiet, "--select=F,I", cwd=folder)
    blame(programs, said.splitlines())
    blame_format(programs, run(ruff, "format", *quiet, "--check", cwd=folder).splitlines())

    runner = Path(__file__).parent / "runners/python.py"
    run_under_mocks(programs, files, python, runner, cwd=folder)
