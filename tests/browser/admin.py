"""An admin's edit, with every link and button pressed as a person would press it."""

from playwright.sync_api import expect

from tests.browser.classroom import PASSWORD, USER_NAME


def sign_in_and_rename_a_host(page, press):
    """Starts on the admin's sign-in page."""
    page.fill("[name=username]", USER_NAME)
    page.fill("[name=password]", PASSWORD)
    press(page.get_by_role("button", name="Log in"))
    expect(page.get_by_role("link", name="Check the balance")).to_have_count(1)
    press(page.get_by_role("link", name="Hosts", exact=True))
    hosts = page.locator("#result_list")
    press(hosts.get_by_role("link", name="Frog", exact=True))
    page.get_by_label("Name (English)").fill("Paddy frog")
    press(page.locator("[name=_save]").first)
    expect(page.locator(".messagelist .success")).to_contain_text("Paddy frog")
    expect(hosts.get_by_role("link", name="Paddy frog", exact=True)).to_be_visible()
