"""Set up a virtual environment in the checkout, and run the demo or the checks in it.

Usage: python run.py demo | test
"""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
EXTRAS = "cluster,documents,sklearn"
TASKS = {
    "demo": [["lexloom", "demo"]],
    "test": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["pytest"]],
}


def set_up(task: str) -> Path:
    """Install what the task needs, unless that is done already, and return the interpreter."""
    home = ROOT / f".venv-{task}"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    project, installed = (ROOT / "pyproject.toml").read_text("utf-8"), home / "installed.toml"
    if not installed.exists() or installed.read_text("utf-8") != project:
        print(f"Installing into {home.name} ...", file=sys.stderr)
        venv.create(home, clear=True, with_pip=True, symlinks=os.name != "nt")
        tools = tomllib.loads(project)["dependency-groups"].get(task, [])
        target = f"{ROOT}[{EXTRAS}]" if task == "test" else ROOT
        subprocess.run([python, "-m", "pip", "install", "-q", "-e", target, *tools], check=True)
        installed.write_text(project, "utf-8")
    return python


def install_browser() -> None:
    """The tests of the reports need Chromium. Where it cannot be installed, they skip."""
    if not shutil.which("chromium") and shutil.which("apt-get") and os.geteuid() == 0:
        print("Installing Chromium ...", file=sys.stderr)
        for arguments in ["update"], ["install", "-y", "--no-install-recommends", "chromium"]:
            subprocess.run(["apt-get", "-qq", *arguments], stdout=subprocess.DEVNULL, check=False)


def main(task: str) -> None:
    python = set_up(task)
    if task == "test":
        install_browser()
    for command in TASKS[task]:
        subprocess.run([python, "-m", *command], cwd=ROOT, check=True)


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    try:
        main(sys.argv[1])
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)
