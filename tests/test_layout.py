import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def imported_by(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name.partition(".")[0] for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield (node.module or "").partition(".")[0]


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("shared", {"claimlight_server", "claimlight_worker", "claimlight_app", "torch"}),
        ("server", {"claimlight_worker", "claimlight_app", "torch"}),
        ("worker", {"claimlight_server", "claimlight_app", "flask"}),
    ],
)
def test_packages_keep_to_their_side(folder, forbidden):
    imported = set(imported_by(folder))
    assert "pydantic" in imported
    assert not imported & forbidden


def test_the_serving_process_never_loads_torch():
    code = "import sys, claimlight_app.cli, claimlight_app.serving; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
