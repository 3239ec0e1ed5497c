import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from support.calls import WARD
from support.programs import COMMAND, LIBRARY

ROOT = Path(__file__).parents[2]


def test_a_built_wheel_checks_a_post_and_writes_the_extension(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    site = tmp_path / "site"
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(site)
    environment = os.environ | {"PYTHONPATH": str(site), "CLAIMLIGHT_HOME": str(tmp_path / "home")}

    def run(*command):
        return subprocess.check_output(command, env=environment, cwd=tmp_path, text=True)

    where = "from claimlight_app.extension import source_folder; print(source_folder())"
    assert run(sys.executable, "-c", where).startswith(str(site))
    run(*COMMAND, "library", "add", LIBRARY)
    post = json.loads(run(*COMMAND, "check", WARD, "--json"))
    assert post["claims"][0]["check"]["verdict"] == "refuted"
    run(*COMMAND, "extension", "--out", "extension")
    manifest = json.loads((tmp_path / "extension" / "manifest.json").read_bytes())
    assert (tmp_path / "extension" / manifest["background"]["service_worker"]).exists()
    assert (site / "claimlight_server" / "console" / "templates" / "home.html").exists()
