"""Each pinned release, unpacked afresh for every test that asks for it."""

import tarfile

import pytest

from .driving import HERE, write_all

RELEASES = sorted(path.parent for path in HERE.glob("*/files.tar.xz"))
assert RELEASES, "The pinned releases are missing from tests/compatibility."


@pytest.fixture(scope="session", params=RELEASES, ids=lambda folder: folder.name)
def pinned(request):
    """The folder of one release's fixtures."""
    return request.param


@pytest.fixture(scope="session")
def archived(pinned):
    """The content of each file in its archive, by path."""
    with tarfile.open(pinned / "files.tar.xz") as tar:
        return {entry.name: tar.extractfile(entry).read() for entry in tar}


@pytest.fixture
def old(archived, tmp_path):
    """Unpack one of the archive's files or folders, and return where it is."""

    def unpack(name):
        files = {path: data for path, data in archived.items() if path.split("/")[0] == name}
        assert files, f"The archive has no {name}."
        write_all(tmp_path, files)
        return tmp_path / name

    return unpack
