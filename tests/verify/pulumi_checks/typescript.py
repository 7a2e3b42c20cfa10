"""TypeScript: `tsc` against the real SDKs, Prettier, and a run under Pulumi's mocks."""

import shutil
from pathlib import Path

from .program import Program, blame, blame_format, run, run_under_mocks, write
from .toolchains import node_modules

MAIN_FILE = "index.ts"
OPTIONS = "--strict --skipLibCheck --noUnusedLocals --target es2022 --module node16 --types node"


def check(programs: list[Program], folder: Path) -> None:
    (folder / "node_modules").symlink_to(node_modules())
    tools = node_modules() / ".bin"
    files = [write(folder / f"{program.label}.ts", program.source) for program in programs]
    said = run(tools / "tsc", *OPTIONS.split(), *files, cwd=folder)
    blame(programs, (line for line in said.splitlines() if not line.startswith(" ")))
    said = run(tools / "prettier", "--list-different", *files, cwd=folder)
    blame_format(programs, said.splitlines())

    runner = shutil.copy(Path(__file__).parent / "runners/node.cjs", folder)
    scripts = [file.with_suffix(".js") for file in files]
    run_under_mocks(programs, scripts, "node", runner, cwd=folder)
