import re

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

TIMEOUT_S = 90


def wait(driver, condition, description):
    waiting = WebDriverWait(driver, TIMEOUT_S, 0.1, ignored_exceptions=[StaleElementReferenceException])
    return waiting.until(lambda _: condition(), f"Never saw {description}")


def state(driver, name):
    """Waits for the shell to settle one of its <html data-...> attributes, and gives the value."""
    read = f"return document.documentElement.dataset.{name}?.replace('loading', '')"
    return wait(driver, lambda: driver.execute_script(read), f"data-{name}")


def visible(driver, tag, text):
    def find():
        found = driver.find_elements(By.XPATH, f"//{tag}[normalize-space()='{text}']")
        return next((element for element in found if element.is_displayed()), None)

    return wait(driver, find, f"<{tag}> {text}")


def roll(driver):
    visible(driver, "button", "Roll").click()
    wait(driver, lambda: re.search(r"\d", driver.find_element(By.ID, "result").text), "a result")


def test_first_start_a_roll_a_saved_fight_and_an_offline_reload(driver, host):
    driver.get(host.url)
    assert state(driver, "python") == "ready"
    roll(driver)
    visible(driver, "a", "Fight").click()
    visible(driver, "button", "Start fight").click()
    visible(driver, "*[self::h1 or self::h2]", "Round 1")
    assert state(driver, "offline") == "ready"
    assert state(driver, "snapshot") == "saved"

    host.stop()
    address = driver.current_url
    driver.get("about:blank")  # Firefox's WebDriver refresh is a forced one, which skips service workers.
    driver.get(address)

    assert state(driver, "python") == "ready"
    assert state(driver, "snapshot") == "restored"
    visible(driver, "*[self::h1 or self::h2]", "Round 1")
    visible(driver, "a", "Resolve").click()
    roll(driver)
