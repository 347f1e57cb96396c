"""The page in a real Chromium, by keyboard alone."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        pytest.skip("Chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser, server):
    with browser.new_context() as context:
        page, faults = context.new_page(), []
        page.on("pageerror", faults.append)
        page.on(
            "request", lambda request: request.url.startswith(("http://127.0.0.1:", "blob:")) or faults.append(request)
        )
        page.goto(server.url)
        expect(page.locator("#total")).to_have_text("0 edits")
        yield page
        assert not faults


def retype(page, text, key):
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)
    page.keyboard.press(key)


def downloaded(page):
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    return Path(download.value.path()).read_text()


def test_a_correction_is_reused_and_the_result_downloaded(page):
    retype(
        page,
        "MTCN01 CWUL 121530\nAREA=70\n\n>>1>>\nSNOW WILL GIVE 15 CM. DRINK PLENTY OF WATER.\n>>2>> SNOW WILL GIVE 30 CM.\n\nEND",
        "Control+Enter",
    )
    boxes = page.locator("#rows textarea")
    expect(boxes.first).to_be_focused()
    retype(page, "Il tombera 51 cm de neige.", "Enter")
    expect(page.locator(".query")).to_contain_text("different values: 15, 51")
    retype(page, "Il tombera 15 cm de neige.", "Enter")
    expect(boxes.nth(1)).to_be_focused()
    expect(boxes.nth(2)).to_have_value("Il tombera 30 cm de neige.")
    retype(page, "Buvez assez d'eau.", "Enter")
    expect(page.locator(".changes").nth(1).locator("del")).to_have_text("beaucoup")
    expect(page.locator(".changes").nth(1).locator("ins")).to_have_text("assez")
    expect(boxes.nth(2)).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#tally")).to_contain_text("3 of 3 sentences confirmed")
    expect(page.locator("#effort")).to_contain_text("changes for each bulletin, over 1 bulletin")
    assert downloaded(page) == "Il tombera 15 cm de neige. Buvez assez d'eau.\n\nIl tombera 30 cm de neige.\n"
    assert downloaded(page).endswith(
        "\n>>1>>\nIL TOMBERA 15 CM DE NEIGE. BUVEZ ASSEZ D EAU.\n>>2>> IL TOMBERA 30 CM DE NEIGE.\n\nFIN\n"
    )
    assert "<seg>Buvez assez d'eau.</seg>" in downloaded(page)
    page.reload()
    expect(page.locator("#total")).to_have_text("3 edits")
    retype(page, "Snow will give 2.5 cm.", "Control+Enter")
    expect(boxes).to_have_count(1)
    expect(boxes).to_have_value("Il tombera 2,5 cm de neige.")


def test_marks_warnings_and_near_matches(page):
    page.keyboard.type("😀 The snwo will end tonight.")
    expect(page.locator("#marks mark.spelling")).to_have_text("snwo")
    expect(page.locator("#advice")).to_contain_text("snwo (snow?)")
    retype(page, "The snwo will end tonight.", "Control+Enter")
    expect(page.locator(".warning.spelling")).to_have_text("suspect spelling: snwo")
    expect(page.locator(".near del").first).to_have_text("WARNING")
    box = page.locator("#rows textarea")
    shown = box.input_value()
    page.keyboard.press("Alt+1")
    expect(box).to_have_value("L'avertissement prendra fin cette nuit.")
    page.keyboard.press("Escape")
    expect(box).to_have_value(shown)


def test_users_text_stays_text_and_an_edit_can_be_withdrawn(page):
    markup = "<img src=x onerror=boom()><script>boom()</script>"
    page.locator("#reviser").fill(markup)
    page.locator("#source").focus()
    retype(page, markup, "Control+Enter")
    expect(page.locator("#rows textarea")).to_be_focused()
    retype(page, f"Voir {markup}", "Enter")
    for place in (".original", ".changes", "#edits", "#effort"):
        expect(page.locator(place)).to_contain_text("onerror")
    assert page.locator("main img, main script").count() == 0
    page.get_by_role("button", name="Withdraw").press("Enter")
    expect(page.locator("#total")).to_have_text("0 edits")
    expect(page.locator("#tally")).to_contain_text("0 of 1")


def test_the_page_asks_for_the_token(page, start, talk_model, tmp_path):
    page.goto(start(talk_model, "--token", "s3cret", "--edits", tmp_path / "edits.sqlite").url)
    expect(page.locator("#token")).to_be_focused()
    retype(page, "s3cret", "Enter")
    expect(page.locator("#source")).to_be_focused()
    retype(page, "A fog will hit Gander.", "Control+Enter")
    expect(page.locator("#rows textarea")).to_have_value("Un brouillard frappera Gander.")
