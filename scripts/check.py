"""The test command: install what the checks need into .venv, and run them all.

Arguments are passed on to pytest.
"""

import os
import shutil
import subprocess
import sys
import time
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
WORKERS = min((os.cpu_count() or 1) + 1, 4)  # one more than the cores, as the tests often wait
IN_PARALLEL = (f"--numprocesses={WORKERS}", "--dist=loadfile", "--no-loadscope-reorder")
# Once, beforehand, and not by each of pytest's workers at the same time.
COMPILE = "import gammonry as bg; bg.Engine().rollout(bg.Position.opening(), trials=36)"


def succeeds(*command: str | Path) -> bool:
    print("$", *command, flush=True)
    return subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, check=False).returncode == 0


def apt_install(*packages: str) -> bool:
    """Install Debian packages, where this is Debian and we have the rights."""
    if not (shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0):
        return False
    os.environ["DEBIAN_FRONTEND"] = "noninteractive"
    succeeds("apt-get", "update", "-qq")
    return succeeds("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)


def install_python_packages() -> None:
    if not shutil.which("pip", path=TOOLS):
        venv.create(TOOLS.parent, with_pip=True)
    if not succeeds(TOOLS / "python", "-m", "pip", "install", "--quiet", "--editable", ".[dev]"):
        sys.exit("pip could not install the project: its reason is above.")


def install_browser_checkers() -> str:
    """Return the path of npm."""
    if not shutil.which("npm"):
        apt_install("nodejs", "npm")
    npm = shutil.which("npm")
    if npm is None:
        sys.exit(
            "Biome and tsc need Node.js 18 or later. Install it, and run this again:\n"
            "  Debian, Ubuntu:  sudo apt-get install nodejs npm\n"
            "  macOS:           brew install node\n"
            "  Windows:         winget install OpenJS.NodeJS.LTS"
        )
    if not succeeds(npm, "ci", "--no-audit", "--no-fund"):
        sys.exit("npm could not install Biome and tsc: its reason is above.")
    return npm


def has_chromium() -> bool:
    return bool(os.environ.get("GAMMONRY_CHROMIUM") or shutil.which("chromium"))


def require_chromium() -> None:
    playwright = TOOLS / "python", "-m", "playwright"
    if not (has_chromium() or succeeds(*playwright, "install", "chromium")):
        sys.exit(
            "The browser tests need Chromium. Install it (Debian: sudo apt-get install chromium),\n"
            "or set GAMMONRY_CHROMIUM to the path of Chromium or Chrome, and run this again."
        )


def install_peer() -> None:
    search_path = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    if not (shutil.which("gnubg", path=search_path) or apt_install("gnubg")):
        print("The tests against GNU Backgammon will skip (Debian: sudo apt-get install gnubg).")


def install_postgresql() -> None:
    """The tests start a server of their own, so only the programs are needed."""
    if shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb")):
        return
    if not apt_install("postgresql"):
        print(
            "The tests on PostgreSQL will skip. To run them, install it:\n"
            "  Debian, Ubuntu:  sudo apt-get install postgresql\n"
            "  macOS:           brew install postgresql"
        )


def install_proxy() -> None:
    search_path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])
    if not (shutil.which("nginx", path=search_path) or apt_install("nginx")):
        print("The test behind a TLS proxy will skip (Debian: sudo apt-get install nginx).")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is run before pip can say so
        sys.exit("gammonry needs Python 3.11 or later.")
    started = time.monotonic()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start hundreds of commands
    with ThreadPoolExecutor(2) as beside:
        packages = beside.submit(install_python_packages)
        npm = install_browser_checkers()
        install_peer()
        install_postgresql()
        install_proxy()
        if not has_chromium():
            apt_install("chromium", "fonts-dejavu-core")
        packages.result()
        require_chromium()

        compiling = beside.submit(succeeds, TOOLS / "python", "-c", COMPILE)
        floors = beside.submit(succeeds, TOOLS / "python", "scripts/floors.py")
        passed = {
            "ruff": succeeds(TOOLS / "ruff", "check"),
            "ruff format": succeeds(TOOLS / "ruff", "format", "--check"),
            "mypy": succeeds(TOOLS / "mypy"),
            "import-linter": succeeds(TOOLS / "lint-imports"),
            "messages": succeeds(TOOLS / "python", "scripts/messages.py", "--check"),
            "the browser's types": succeeds(TOOLS / "python", "scripts/browser_types.py"),
            "Biome and tsc": succeeds(npm, "run", "--silent", "check"),
            "compiling": compiling.result(),
            "the oldest dependencies": floors.result(),
            "pytest": succeeds(TOOLS / "python", "-m", "pytest", "-q", *IN_PARALLEL, *sys.argv[1:]),
        }
    failed = [name for name, has_passed in passed.items() if not has_passed]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")
    print(f"All checks passed in {time.monotonic() - started:.0f} s.")


if __name__ == "__main__":
    main()
