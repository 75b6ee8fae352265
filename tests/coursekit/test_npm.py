"""Fetching Pyodide: the real Deno, and a registry on loopback that has a tiny stand-in."""

import hashlib
import io
import json
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from coursekit.model.errors import CourseError
from coursekit.model.files import write
from coursekit.site import npm
from coursekit.site.build import server

FILES = {"pyodide.mjs": b"script", "python_stdlib.zip": b"library"}


class Registry:
    def __init__(self, folder, address):
        self.folder, self.address = folder, address

    def publish(self, files):
        about = {"name": "pyodide", "version": npm.PYODIDE_VERSION}
        with tarfile.open(self.folder / "pyodide.tgz", "w:gz") as archive:
            for name, content in {"package.json": json.dumps(about).encode(), **files}.items():
                member = tarfile.TarInfo(f"package/{name}")
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        digest = hashlib.sha1((self.folder / "pyodide.tgz").read_bytes()).hexdigest()
        about["dist"] = {"tarball": f"{self.address}pyodide.tgz", "shasum": digest}
        listing = {"name": "pyodide", "dist-tags": {}, "versions": {npm.PYODIDE_VERSION: about}}
        write(self.folder / "pyodide", json.dumps(listing))

    def empty(self):
        (self.folder / "pyodide").unlink()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(npm, "user_cache_path", lambda name: tmp_path / "José's cache")
    hashes = {name: hashlib.sha256(content).hexdigest() for name, content in FILES.items()}
    monkeypatch.setattr(npm, "PYODIDE_SHA256", hashes)
    return tmp_path / "José's cache"


@pytest.fixture
def registry(cache, tmp_path, monkeypatch):
    (folder := tmp_path / "registry").mkdir()
    with server(folder, 0) as serving:
        threading.Thread(target=serving.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{serving.server_port}/"
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", address)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield Registry(folder, address)
        serving.shutdown()


def held(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_it_is_fetched_once_and_says_so(registry, cache, capsys):
    registry.publish({**FILES, "console.html": b"not wanted"})
    assert held(folder := npm.pyodide()) == FILES
    assert list(cache.iterdir()) == [folder]
    registry.empty()
    assert npm.pyodide() == folder
    assert capsys.readouterr().err.count("Fetching Pyodide") == 1


def test_a_wrong_hash_keeps_nothing_and_a_later_try_works(registry, cache):
    registry.publish(FILES | {"python_stdlib.zip": b"changed"})
    with pytest.raises(CourseError, match=r"python_stdlib\.zip does not have the expected SHA-256"):
        npm.pyodide()
    assert list(cache.iterdir()) == []
    registry.publish(FILES)
    assert held(npm.pyodide()) == FILES


def test_a_damaged_or_missing_file_is_fetched_again(registry):
    registry.publish(FILES)
    (npm.pyodide() / "pyodide.mjs").write_bytes(b"scr")
    (npm.pyodide() / "python_stdlib.zip").unlink()
    assert held(npm.pyodide()) == FILES


def test_several_may_fetch_at_once(registry):
    registry.publish(FILES)
    with ThreadPoolExecutor(3) as pool:
        [folder] = set(pool.map(lambda _: npm.pyodide(), range(3)))
    assert held(folder) == FILES


def test_a_failed_download_says_where_to_put_a_copy_which_then_serves(registry, cache):
    folder = cache / f"pyodide-{npm.PYODIDE_VERSION}"
    with pytest.raises(CourseError, match="offline") as raised:
        npm.pyodide()
    assert f"{folder.name} from its cache to {cache}" in str(raised.value)
    for name, content in FILES.items():
        write(folder / name, content)
    assert npm.pyodide() == folder


def test_without_deno_the_error_says_how_to_install_it(cache, monkeypatch):
    monkeypatch.setitem(sys.modules, "deno", None)
    with pytest.raises(CourseError, match="pip install deno"):
        npm.pyodide()
