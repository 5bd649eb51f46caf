"""Tenbo as a user installs it: from a wheel or a git URL, and run from another folder."""

import os
import re
import shutil
import subprocess
import sys
import venv

import pytest

from tests.programs import missing
from tests.service import Service
from tests.table import ROOT


def run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, **options)


@pytest.fixture
def source(tmp_path):
    """The project's own files, without anything built from them."""
    built = shutil.ignore_patterns(".*", "vendor", "node_modules", "dist", "__pycache__", "tests")
    return shutil.copytree(ROOT, tmp_path / "source", ignore=built)


def wheel(source):
    run(sys.executable, "-m", "build", source)
    return next((source / "dist").glob("*.whl"))


def git_url(source):
    if not shutil.which("git"):
        missing("Install git (apt install git).")
    run("git", "init", "-q", cwd=source)
    run("git", "add", ".", cwd=source)
    run("git", "-c", "user.name=test", "-c", "user.email=test", "commit", "-qm", "test", cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_installed_demo_serves_its_pages_and_all_they_load(package, source, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    scripts = tmp_path / "venv" / ("Scripts" if os.name == "nt" else "bin")
    run(scripts / "pip", "install", "--quiet", "--no-compile", package(source))
    with Service(tmp_path / "data", "demo", program=[scripts / "tenbo"], cwd=tmp_path) as demo:
        pages = "".join(demo.get(page).text for page in ("/console", "/overlay", "/commentary"))
        assets = set(re.findall(r'"(/assets/[^"]+)"', pages))
        assert "飯田雅貴" in pages
        assert any("/tiles/" in asset for asset in assets)
        assert {demo.get(asset).status_code for asset in assets} == {200}
