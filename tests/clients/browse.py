"""Steps through the page of the scholar's mate in Chromium. Argument: the page."""

import shutil
import sys

from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    page, events = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(), []
    for kind in ["pageerror", "dialog", "request"]:
        page.on(kind, lambda event: events.append(event))
    page.goto(f"file://{sys.argv[1]}")

    def shown():
        return page.get_attribute(".board", "aria-label")

    page.keyboard.press("ArrowRight")
    assert "/4P3/" in shown()
    page.click("[data-action=last]")
    assert shown().startswith("r1bqkb1r/pppp1Qpp") and page.locator(".pieces use").count() == 31
    page.locator(".strip").nth(3).click()
    assert "Qh5" in page.inner_text(".move.current")
    page.locator(".move.blunder ~ .line > .move").first.click()
    page.keyboard.press("ArrowLeft")
    assert "Bc4" in page.inner_text(".move.current")
    assert "<img src=x" in page.inner_text(".main") and len(events) == 1, events
