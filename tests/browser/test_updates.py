import pytest
from playwright.sync_api import expect

from tests.support.phone import run_python, wait_for_snapshot, wait_until_offline_ready, wait_until_ready
from tests.support.releases import app_folder, build_with, running_release

OFFER = "A new version is ready"
HAS_NEW_CODE = "from importlib.util import find_spec; find_spec('maneuvers.novelty') is not None"


@pytest.fixture(scope="module")
def newer(tmp_path_factory):
    return build_with(tmp_path_factory.mktemp("newer"), "novelty", "NEW = True")


def start_a_fight(page):
    page.get_by_role("button", name="Start fight").tap()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()


def accept_update(page):
    with page.expect_event("load"):
        page.get_by_role("button", name="Update", exact=True).tap()
    return wait_until_ready(page)


def cached_folders(page):
    return {name.rpartition(":")[2] for name in page.evaluate("caches.keys()")}


def test_an_update_waits_until_it_is_accepted_and_keeps_the_fight(lasting_phone, host, site, newer):
    page = wait_for_snapshot(lasting_phone.open("#fight"))
    start_a_fight(page)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    host.publish(newer)
    host.sent.clear()

    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.get_by_text(OFFER)).to_be_visible()
    assert [path for path, _ in host.sent if "/runtime-" in path or "/library-" in path] == []
    page.get_by_role("button", name="Later").tap()
    expect(page.get_by_text(OFFER)).to_be_hidden()

    # The phone evicts the tab in the middle of the fight, and there is no network.
    host.stop()
    lasting_phone.restart()
    page = lasting_phone.open("#fight")
    assert running_release(page) == app_folder(site)
    assert not run_python(page, HAS_NEW_CODE)

    accept_update(page)
    assert running_release(page) == app_folder(newer)
    assert run_python(page, HAS_NEW_CODE)
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()
    expect(wait_for_snapshot(page).locator("html")).to_have_attribute("data-snapshot", "saved")
    expect(page.get_by_text(OFFER)).to_be_hidden()
    assert app_folder(site) not in cached_folders(page)


def test_an_interrupted_download_leaves_the_old_release_working(lasting_phone, host, site, newer):
    page = wait_until_offline_ready(lasting_phone.open())
    host.publish(newer)
    host.cut_off = "app.pack"
    outcome = page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((resolve) => (installing.onstatechange = resolve));
        return installing.state;
    }""")
    assert outcome == "redundant"

    lasting_phone.restart()
    page = wait_until_offline_ready(lasting_phone.open())
    assert running_release(page) == app_folder(site)
    expect(page.get_by_text(OFFER)).to_be_hidden()

    host.cut_off = None
    lasting_phone.restart()
    assert run_python(accept_update(lasting_phone.open()), HAS_NEW_CODE)


def test_a_release_that_cannot_start_can_still_be_updated(lasting_phone, host, site, newer, watchdog):
    watchdog.allow("ZeroDivisionError")
    page = wait_until_offline_ready(lasting_phone.open())
    page.evaluate(
        """async (path) => (await caches.open(maneuversShell.prefix + path.split("/")[0]))
            .put(path, new Response("1 / 0"))""",
        f"{app_folder(site)}/main.py",
    )
    host.publish(newer)
    lasting_phone.restart()

    page = lasting_phone.open(wait=False)
    expect(page.get_by_text("The app could not start")).to_be_visible()
    assert running_release(accept_update(page)) == app_folder(newer)


def test_two_copies_on_one_origin_keep_apart_even_when_nested(lasting_phone, host, site, newer):
    start_a_fight(wait_for_snapshot(lasting_phone.open("#fight")))
    inner_url = host.publish(newer, "games/maneuvers/beta")
    wait_for_snapshot(lasting_phone.open(inner_url))
    host.stop()
    lasting_phone.restart()

    outer, inner = lasting_phone.open("#fight"), lasting_phone.open(f"{inner_url}#fight")

    assert (running_release(outer), running_release(inner)) == (app_folder(site), app_folder(newer))
    expect(outer.get_by_role("heading", name="Round 1")).to_be_visible()
    expect(inner.get_by_role("button", name="Start fight")).to_be_visible()
    for page in (outer, inner):
        expect(page.locator("html")).to_have_attribute("data-snapshot", "restored")
        expect(wait_until_offline_ready(page).get_by_text(OFFER)).to_be_hidden()
