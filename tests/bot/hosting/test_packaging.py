import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[3]


def test_the_wheel_holds_every_file_of_every_package(tmp_path):
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--retries=0", "-w", tmp_path, ROOT]
    built = subprocess.run(command, capture_output=True, text=True, check=False)
    if "No matching distribution found for hatchling" in built.stderr:
        pytest.skip("building a wheel needs PyPI")
    assert built.returncode == 0, built.stderr
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packaged = wheel.namelist()

    packages = [marker.parent for marker in ROOT.glob("*/__init__.py") if marker.parent.name != "tests"]
    files = [path.relative_to(ROOT) for package in packages for path in package.rglob("*") if path.is_file()]
    wanted = {path for path in files if "__pycache__" not in path.parts and not path.name.startswith(".")}
    assert {".py", ".toml", ".sql", ".js"} <= {path.suffix for path in wanted}
    assert wanted - set(map(Path, packaged)) == {Path("renderer/drawing/font_files/subset.py")}


def test_the_command_line_does_not_load_discord_until_it_connects():
    script = "import sys, bot.cli; bot.cli.main(['health']); print('discord' in sys.modules)"

    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT, check=True
    )

    assert done.stdout.splitlines()[-1] == "False"
