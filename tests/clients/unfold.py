"""Unfolds the page of a tree from the chess opening position in Chromium. Argument: the page."""

import shutil
import sys

from playwright.sync_api import sync_playwright

with sync_playwright() as playwright:
    page, errors = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.goto(f"file://{sys.argv[1]}")

    rows = page.locator("summary:visible")
    assert rows.count() >= 21 and page.locator(".pieces > g").count() == 32
    before = rows.count()
    page.locator("summary", has_text="e2e4").first.click()
    assert "/4P3/" in page.inner_text("#fen")
    rows.nth(before).wait_for()
    page.click("#next-pass")
    assert page.inner_text("#chosen").endswith("* pass") and page.locator("[aria-current].pass").is_visible()
    assert not errors, errors
