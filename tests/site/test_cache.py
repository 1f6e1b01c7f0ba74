import pytest

from maneuvers.site.cache import ENTRIES_KEPT, cached


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def shout(folder):
    (folder / "out").write_bytes((folder / "in").read_bytes().upper())


def fail(folder):
    (folder / "out").write_bytes(b"half")
    raise OSError("interrupted")


def test_work_is_done_again_only_for_new_inputs():
    first = cached("test", {"in": b"a"}, shout)

    assert cached("test", {"in": b"a"}, fail) == first
    assert (cached("test", {"in": b"b"}, shout) / "out").read_bytes() == b"B"


def test_interrupted_work_is_not_kept():
    with pytest.raises(OSError, match="interrupted"):
        cached("test", {"in": b"a"}, fail)

    assert (cached("test", {"in": b"a"}, shout) / "out").read_bytes() == b"A"


def test_the_cache_does_not_grow_without_end(tmp_path):
    for number in range(ENTRIES_KEPT + 3):
        cached("test", {"in": bytes([number])}, shout)

    assert len(list((tmp_path / "maneuvers/test").iterdir())) == ENTRIES_KEPT
