"""pytest-xdist's socket workers, on loopback, each in a folder of its own."""

import re
import subprocess
import sys

import pytest

from small_project import RELU, run, write_project

SERVER = [sys.executable, "-u", "-m", "execnet.script.socketserver", "127.0.0.1:0"]


@pytest.fixture
def worker(tmp_path_factory):
    """Starts one beside its own copy of the project, and gives the option that names it."""
    servers = []

    def start(**files):
        folder = write_project(tmp_path_factory.mktemp("machine"), **files)
        server = subprocess.Popen(SERVER, stdout=subprocess.PIPE, text=True)
        servers.append(server)
        port = re.search(r"'127.0.0.1', (\d+)", server.stdout.readline())[1]
        return folder, f"--tx=socket=127.0.0.1:{port}//chdir={folder}"

    yield start
    for server in servers:
        server.kill()
        server.communicate()


def test_results_and_reproducers_reach_the_controller(pytester, worker):
    write_project(pytester.path)
    local = run(pytester, "--opconform-shard=1/1").report
    folders, workers = zip(worker(), worker(), strict=True)
    remote = run(pytester, "--dist=load", *workers, "--opconform-reproduce=out", subprocess=True)
    saved = {x.pop("reproducer")["folder"] for x in remote.results if "reproducer" in x}
    assert remote.report == local and remote.ret == 1
    assert saved and saved == {path.parent.name for path in pytester.path.glob("out/*/*.yaml")}
    assert not any((folder / "out").exists() for folder in folders)
    assert {x["status"] for x in run(pytester, "out").results} == {"failed"}


def test_workers_get_bazels_shard_and_must_have_the_same_cases(pytester, worker, monkeypatch):
    write_project(pytester.path)
    _, workers = zip(worker(), worker(relu__cases__yaml=RELU + "    tags: [new]\n"), strict=True)
    monkeypatch.setenv("TEST_SHARD_INDEX", "1")
    monkeypatch.setenv("TEST_TOTAL_SHARDS", "2")
    remote = run(pytester, "--dist=load", *workers, subprocess=True)
    assert not remote.report["complete"] and "digest of the cases" in remote.report["gaps"][0]
    assert remote.ret != 0
    assert remote.results == run(pytester).results and len(remote.results) < 20
