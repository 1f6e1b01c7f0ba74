import re

from playwright.sync_api import expect

from tests.support.phone import wait_until_offline_ready


def test_starts_in_a_restarted_browser_with_the_server_gone(lasting_phone, host):
    page = wait_until_offline_ready(lasting_phone.open())
    expect(page.get_by_text("Ready for offline use")).to_be_visible()
    host.stop()
    lasting_phone.restart()

    page = lasting_phone.open()
    page.get_by_role("button", name="Roll", exact=True).tap()

    expect(page.locator("#result")).to_contain_text(re.compile(r"\d"))
