import pytest

from maneuvers.site import files
from maneuvers.site.errors import SiteError
from maneuvers.site.output import INVENTORY, write_site

OLD = {"index.html": b"old", "app-1/js/start.js": b"old"}
NEW = {"index.html": b"new", "app-2/js/start.js": b"new"}


def test_a_new_build_replaces_the_last(tmp_path):
    write_site(tmp_path, OLD)
    write_site(tmp_path, NEW)

    assert {path.name for path in tmp_path.iterdir()} == {INVENTORY, "index.html", "app-2"}
    assert files.read(tmp_path, "**/[!.]*") == NEW


@pytest.mark.parametrize("name", ["CNAME", ".git/HEAD", "app-1/notes.txt"])
def test_a_file_added_since_the_last_build_stops_the_next(tmp_path, name):
    write_site(tmp_path, OLD)
    files.write(tmp_path, {name: b"mine"})
    before = files.read(tmp_path, "**/*")

    with pytest.raises(SiteError, match=name):
        write_site(tmp_path, NEW)
    assert files.read(tmp_path, "**/*") == before


def test_nothing_is_written_through_a_link(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    write_site(tmp_path / "site", OLD)
    (tmp_path / "site/app-2").symlink_to(tmp_path / "elsewhere")

    with pytest.raises(SiteError, match="app-2"):
        write_site(tmp_path / "site", NEW)
    assert list((tmp_path / "elsewhere").iterdir()) == []


def test_a_file_is_not_taken_for_a_folder(tmp_path):
    (tmp_path / "site").write_text("mine")

    with pytest.raises(SiteError, match="is a file"):
        write_site(tmp_path / "site", NEW)
