"""Works the page as a player does, and counts the taps. A native select counts as two."""

import re

from playwright.sync_api import expect


class Thumb:
    def __init__(self, page):
        self.page = page
        self.taps = 0

    def _touch(self, locator):
        locator.tap()
        self.taps += 1
        return self

    def tap(self, *names):
        """Buttons by their exact names. Where the header repeats one, the one under the thumb."""
        for name in names:
            self._touch(self.page.locator("#screen").get_by_role("button", name=str(name), exact=True).last)
        return self

    def row(self, name):
        return self.page.locator(".member").filter(has=self.page.locator(f".who strong:text-is('{name}')"))

    def line(self, *names):
        for name in names:
            self._touch(self.row(name).locator(".line"))
        return self

    def within(self, region, name):
        return self._touch(
            self.page.get_by_role("region", name=region).get_by_role("button", name=name, exact=True)
        )

    def select(self, label, *, value=None, text=None):
        self.page.get_by_label(label, exact=True).select_option(value=value, label=text)
        self.taps += 2
        return self

    def game(self, name):
        return self._touch(self.page.get_by_role("radio", name=name))

    def go(self, tab):
        self._touch(self.page.locator(".tabs").get_by_role("link", name=tab))
        if tab != "Rules":
            expect(self.page.locator("#screen h1")).to_have_text(_TITLES[tab])
        return self

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        return self

    def sees(self, *texts, inside="#screen"):
        for text in texts:
            expect(self.page.locator(inside)).to_contain_text(text)
        return self

    def sees_on(self, name, *texts):
        for text in texts:
            expect(self.row(name)).to_contain_text(text)
        return self

    def count(self):
        """The taps since the last count."""
        taps, self.taps = self.taps, 0
        return taps


_TITLES = {"Resolve": "Maneuvers", "Fight": re.compile("fight|ound"), "Roster": "Roster"}
