"""A static host on loopback that a test can publish to, break and stop."""

import re
from threading import Thread

from maneuvers.site.files import under
from maneuvers.site.server import SiteHandler, SiteServer

FOLDER = "games/maneuvers"


class Host(SiteServer):
    """Serves `site` at `url`, which is under a sub-path, from the moment that it is made."""

    def __init__(self, site):
        super().__init__({}, port=0)
        self.RequestHandlerClass = _Handler
        self.sent = []
        """(path, bytes on the wire) for each request so far."""
        self.cut_off = None
        """A pattern: the download of a path that matches it breaks off half-way."""
        self.url = self.publish(site)
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def publish(self, site, folder=FOLDER):
        """Replaces what is in `folder`, as a deployment does, and returns its address."""
        others = {path: body for path, body in self.site.items() if not path.startswith(f"{folder}/")}
        self.site = others | under(folder, site)
        return f"{self.origin}/{folder}/"

    def stop(self):
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.stop()


class _Handler(SiteHandler):
    def send_body(self, body):
        if self.server.cut_off and re.search(self.server.cut_off, self.path):
            body = body[: len(body) // 2]
        self.server.sent.append((self.path, len(body)))
        super().send_body(body)
