"""The only module that touches the browser: it turns events into taps, and frames into the page."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy, to_js

from maneuvers.ui.actions import Tap
from maneuvers.ui.app import App, Frame, Notice
from maneuvers.ui.device import StorageError

MAX_FILE_BYTES = 20_000_000

_LAYER = "layer"
"""Marks the history entry that lets Back close whatever is open."""


def _object(**values: object) -> Any:
    return to_js(values, dict_converter=js.Object.fromEntries)


def _ignore_refusal(promise: Any) -> None:
    """The user may cancel a share sheet, and a browser may refuse a wake lock. Neither is an error."""
    promise.catch(lambda _error: None)


class Phone:
    """The real `Device`."""

    def __init__(self) -> None:
        self._prefix = str(js.maneuversShell.prefix)

    def _stored(self, work: Callable[[Any], Any]) -> Any:
        try:
            return work(js.localStorage)
        except (JsException, AttributeError) as error:  # Some browsers make blocked storage null.
            raise StorageError(str(error)) from error

    def load(self, key: str) -> str | None:
        text = self._stored(lambda storage: storage.getItem(self._prefix + key))
        return text if isinstance(text, str) else None

    def save(self, key: str, text: str) -> None:
        self._stored(lambda storage: storage.setItem(self._prefix + key, text))

    def remove(self, key: str) -> None:
        self._stored(lambda storage: storage.removeItem(self._prefix + key))

    def keys(self) -> list[str]:
        keys = self._stored(js.Object.keys)
        return [key.removeprefix(self._prefix) for key in keys if key.startswith(self._prefix)]

    def replace_address(self, fragment: str) -> None:
        js.history.replaceState(None, "", fragment)

    def site_url(self) -> str:
        return str(js.location.origin + js.location.pathname)

    def copy(self, text: str) -> None:
        if hasattr(js.navigator, "clipboard"):
            js.navigator.clipboard.writeText(text).catch(lambda _error: self.download("maneuvers.txt", text))
        else:
            self.download("maneuvers.txt", text)

    def download(self, filename: str, text: str) -> None:
        link = js.document.createElement("a")
        link.href = js.URL.createObjectURL(
            js.Blob.new(to_js([text]), _object(type="application/octet-stream"))
        )
        link.download = filename
        link.click()

    def share(self, title: str, url: str) -> bool:
        if can_share := hasattr(js.navigator, "share"):
            _ignore_refusal(js.navigator.share(_object(title=title, url=url)))
        return can_share

    def print_page(self) -> None:
        js.print()

    def ask_to_persist(self) -> None:
        with suppress(AttributeError):
            _ignore_refusal(js.navigator.storage.persist())

    def may_be_erased(self) -> bool:
        installed = js.matchMedia("(display-mode: standalone)").matches
        return bool(js.navigator.vendor.startswith("Apple") and not installed)


class Page:
    def __init__(self) -> None:
        self._app = App(Phone())
        self._address = ""
        self._frame = Frame()
        self._wake_lock: Any = None
        self._on_layer_entry = False
        self._followed_tab = False

    def start(self) -> None:
        on_document = {
            "click": self._click,
            "change": self._change,
            "input": self._input,
            "submit": self._submit,
            "keydown": self._key,
            "visibilitychange": self._catch_up,
        }
        on_window = {"hashchange": self._visit, "popstate": self._went_back, "storage": self._catch_up}
        for source, listeners in (js.document, on_document), (js.window, on_window):
            for kind, listener in listeners.items():
                source.addEventListener(kind, create_proxy(listener))
        self._visit()
        js.maneuversShell.ready()

    def _tap(self, name: str, arg: object = "", value: str = "") -> None:
        self._app.handle(name, Tap(arg if isinstance(arg, str) else "", value))
        self._draw()

    def _click(self, event: Any) -> None:
        self._followed_tab = bool(event.target.closest(".tabs a:not([aria-current])"))
        if control := event.target.closest("button[data-do]"):
            event.preventDefault()  # The redraw may turn this very element into a submit button.
            self._tap(control.getAttribute("data-do"), control.getAttribute("data-arg"))

    def _change(self, event: Any) -> None:
        field = event.target
        if not (name := field.getAttribute("data-change")):
            return
        if field.type != "file":
            self._tap(name, field.getAttribute("data-arg"), field.value)
        elif file := field.files.item(0):
            self._read_file(name, file)
            field.value = ""  # So that choosing the same file again is a change too.

    def _read_file(self, name: str, file: Any) -> None:
        def refuse(reason: str) -> None:
            self._app.notice = Notice(f"“{file.name}” {reason}. Nothing was changed.", is_error=True)
            self._draw()

        if file.size > MAX_FILE_BYTES:
            refuse(f"is larger than {MAX_FILE_BYTES // 10**6} MB")
        else:
            file.text().then(
                lambda text: self._tap(name, value=text), lambda _error: refuse("cannot be read")
            )

    def _input(self, event: Any) -> None:
        field = event.target
        if field.hasAttribute("data-version"):
            self._app.typed[field.name] = field.value
            if name := field.getAttribute("data-input"):
                self._tap(name, value=field.value)

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        if name := event.target.getAttribute("data-submit"):
            self._tap(name, event.target.getAttribute("data-arg"))

    def _key(self, event: Any) -> None:
        key = getattr(event, "key", "")  # Autofill sends a keydown without one.
        if key == "Escape" and self._frame.covered:
            self._tap("app.back")
        elif (
            key == "Enter" and event.target.matches("input") and (box := event.target.closest("[data-enter]"))
        ):
            event.preventDefault()
            self._tap(box.getAttribute("data-enter"), box.getAttribute("data-arg"))

    def _visit(self, _event: Any = None) -> None:
        self._app.visit(js.location.hash)
        self._address = js.location.hash
        if self._followed_tab:  # Going back is left to the browser, which remembers where the page was.
            self._app.reveal, self._followed_tab = "screen", False
        self._draw()

    def _went_back(self, event: Any) -> None:
        if js.location.hash != self._address or event.state == _LAYER:
            return
        if self._frame.covered:
            self._tap("app.back")
        elif (
            self._on_layer_entry
        ):  # What that entry stood for was closed by a tap, so the user meant to go further.
            js.history.back()
        self._on_layer_entry = js.history.state == _LAYER

    def _catch_up(self, _event: Any) -> None:
        if self._app.refresh():
            self._draw()
        self._keep_awake()

    def _draw(self) -> None:
        frame, earlier = self._app.frame(), self._frame
        self._frame = frame
        focused = js.document.activeElement
        for region, html in frame.regions.items():
            js.maneuversShell.morph(js.document.getElementById(region), html)
        if frame.cards != earlier.cards:
            _show_cards(frame.cards)
        if frame.covered and js.history.state != _LAYER:
            js.history.pushState(_LAYER, "")
        self._on_layer_entry = js.history.state == _LAYER
        if frame.announce:
            js.document.getElementById("announcer").textContent = frame.announce
        if frame.reveal:
            _reveal(frame.reveal)
        if focused and not focused.isConnected and (heir := _heir_to_focus()):
            heir.focus(_object(preventScroll=True))
        if frame.awake != earlier.awake:
            self._keep_awake()

    def _keep_awake(self) -> None:
        """The browser lets go of the lock whenever the page is hidden, so it is asked for again on return."""
        if self._wake_lock:
            _ignore_refusal(self._wake_lock.release())
            self._wake_lock = None
        if self._frame.awake and not js.document.hidden and hasattr(js.navigator, "wakeLock"):
            _ignore_refusal(js.navigator.wakeLock.request("screen").then(self._hold))

    def _hold(self, lock: Any) -> None:
        self._wake_lock = lock


def _heir_to_focus() -> Any:
    """Where a keyboard user goes on from, when the control that they used is gone."""
    return js.document.querySelector("#pad h2") or js.document.querySelector("#screen h1")


def _show_cards(shown: frozenset[str] | None) -> None:
    js.document.getElementById("reference-index").hidden = shown is not None
    for group in js.document.querySelectorAll(".rule-group"):
        cards = group.querySelectorAll("article")
        for card in cards:
            card.hidden = shown is not None and card.id not in shown
        group.hidden = all(card.hidden for card in cards)


def _reveal(element_id: str) -> None:
    """Scrolls as little as it takes to show the element clear of the dock, its top first."""
    if element_id == "screen":
        js.scrollTo(0, 0)
    elif element := js.document.getElementById(element_id):
        box, dock = element.getBoundingClientRect(), js.document.getElementById("dock")
        docked = dock.getBoundingClientRect() if dock else None
        floor = docked.top if docked and docked.height and docked.left < box.right else js.innerHeight
        js.scrollBy(0, min(box.top - 8, max(0, box.bottom + 8 - floor)))


def start() -> None:
    Page().start()
