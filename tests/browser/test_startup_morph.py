"""`maneuversShell.morph`, on markup of its own."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def draw(app):
    app.evaluate("""() => {
        const box = Object.assign(document.createElement("div"), { id: "box" });
        for (const type of ["click", "input", "change"]) {
            box.addEventListener(type, (event) => event.stopPropagation());
        }
        document.body.prepend(box);
    }""")
    return lambda html: app.evaluate(
        "(html) => maneuversShell.morph(document.getElementById('box'), html)", html
    )


@pytest.mark.parametrize(
    "field", ['<input name="note" value="{}" {}>', '<textarea name="note" {1}>{0}</textarea>']
)
def test_half_typed_text_stays_until_the_version_changes_or_focus_leaves(app, draw, field):
    note = app.locator("#box [name=note]")
    draw(field.format("", ""))
    note.fill("half a wo")
    note.press("ArrowLeft")

    draw(field.format("half", "") + "<p>More</p>")
    expect(note).to_be_focused()
    expect(note).to_have_value("half a wo")
    expect(note).to_have_js_property("selectionStart", 8)

    draw(field.format("", 'data-version="2"'))
    expect(note).to_have_value("")

    note.fill("typed again")
    note.blur()
    draw(field.format("", 'data-version="2"'))
    expect(note).to_have_value("")


def test_details_stay_as_the_user_left_them_and_other_controls_follow_the_markup(app, draw):
    markup = """<details><summary>Why</summary>{0}</details><button>{0}</button><input type="checkbox">
        <select><option selected>a</option><option>b</option></select>"""
    box = app.locator("#box")
    draw(markup.format("before"))
    box.locator("summary").tap()
    box.locator("input").check()
    box.locator("select").select_option("b")
    box.locator("button").focus()

    draw(markup.format("after"))

    expect(box.locator("details")).to_have_js_property("open", True)
    expect(box.locator("input")).not_to_be_checked()
    expect(box.locator("select")).to_have_value("a")
    expect(box.locator("button:focus")).to_have_text("after")
