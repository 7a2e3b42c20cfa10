"""The deploy commands and the workflow of every target."""

import json
import re

import pytest
import yaml

import designs
from tools import from_conda, offline, run

LANGUAGES = ("typescript", "python", "go", "csharp", "java", "yaml")
DEPLOYABLE = [
    "arm",
    "bicep",
    "terraform",
    *(f"pulumi-{classic}{language}" for classic in ("", "classic-") for language in LANGUAGES),
]
HOSTILE = "a'b\"c $(touch ran) `touch ran` ${{ x }} \\ 鍵\n```\ntouch ran\r"

# Shell functions take the place of the tools, and print their arguments as JSON.
RECORDERS = "\n".join(
    f"{tool}() {{ python3 -c 'import json, sys; print(json.dumps(sys.argv[1:]))' \"$@\"; }}"
    for tool in ("az", "terraform", "tofu", "pulumi", "gyro", "npm", "go", "dotnet", "mvn")
)


def hostile_spec():
    spec = designs.tree("starter")
    parameters = [{"name": HOSTILE, "type": "securestring", "description": HOSTILE}]
    cluster = spec["cluster"] | {
        "name": HOSTILE,
        "windowsProfile": {"adminUsername": "a", "adminPassword": {"param": HOSTILE}},
    }
    return json.dumps(
        spec | {"resourceGroup": HOSTILE, "createResourceGroup": False, "parameters": parameters, "cluster": cluster}
    )


def record(script, folder):
    """The arguments of each call that the script makes."""
    given = dict.fromkeys(re.findall(r"\$\{?([A-Z][A-Z0-9_]+)", script), "given")
    result = run(offline(["bash", "-e", "-c", f"{RECORDERS}\n{script}"]), cwd=folder, env=given)
    assert not (folder / "ran").exists()
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.mark.parametrize("target", [*DEPLOYABLE, "gyro"])
def test_hostile_text_stays_text_in_the_readme_commands(target, tmp_path):
    readme = designs.export_text(hostile_spec(), target, tmp_path).read("README.md")
    [(_, script)] = re.findall(r"^(```+)sh\n(.*?)\n\1$", readme, re.MULTILINE | re.DOTALL)
    calls = record(script, tmp_path)
    assert calls
    if target in ("arm", "bicep"):
        assert calls[-1] == ["aks", "get-credentials", "--resource-group", HOSTILE, "--name", HOSTILE]


def test_the_recorder_finds_unquoted_text(tmp_path):
    with pytest.raises(AssertionError):
        record('az group show --name "$(touch ran)"', tmp_path)


def test_workflows_pass_actionlint_and_keep_text_as_text(tmp_path):
    workflows = []
    for target in DEPLOYABLE:
        export = designs.export_text(hostile_spec(), target, tmp_path / target, "--workflow")
        workflows.append(export.folder / ".github" / "workflows" / "deploy.yml")
        script = yaml.safe_load(workflows[-1].read_text(encoding="utf-8"))["jobs"]["deploy"]["steps"][-1]["run"]
        assert "${{" not in script
        assert record(script, export.folder)

    planted = tmp_path / "planted.yml"
    planted.write_text(workflows[0].read_text(encoding="utf-8").replace("vars.", "varz."), encoding="utf-8")
    actionlint = from_conda("actionlint", "actionlint=1.7") / "bin" / "actionlint"
    result = run(offline([actionlint, "-oneline", "-shellcheck=", "-pyflakes=", *workflows, planted]), check=False)
    assert {line.split(":")[0].rsplit("/", 1)[-1] for line in result.stdout.splitlines()} == {"planted.yml"}, (
        result.stdout
    )
