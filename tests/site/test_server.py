import gzip
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.host import FOLDER, Host

SITE = {"index.html": b"<p>Hello", "runtime-0123456789ab/python.wasm": b"\0asm"}


def get(path, headers=None):
    with Host(SITE) as host, closing(HTTPConnection(*host.server_address)) as connection:
        connection.request("GET", f"/{FOLDER}/{path}", headers=headers or {})
        response = connection.getresponse()
        return response, response.read()


def test_a_folder_gives_its_page_which_is_never_stale():
    response, body = get("?from=home")

    assert body == b"<p>Hello"
    assert response.headers["Cache-Control"] == "no-cache"


def test_webassembly_is_typed_compressed_and_cacheable():
    response, body = get("runtime-0123456789ab/python.wasm", {"Accept-Encoding": "gzip"})

    assert gzip.decompress(body) == b"\0asm"
    assert response.headers["Content-Type"] == "application/wasm"
    assert "max-age" in response.headers["Cache-Control"]


@pytest.mark.parametrize("path", ["missing.js", "../../pyproject.toml"])
def test_only_the_site_is_served(path):
    assert get(path)[0].status == 404
