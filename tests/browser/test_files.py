from playwright.sync_api import expect

from tests.browser.pages import press, upload_class_list


def test_a_teacher_ticks_and_corrects_their_own_table_on_a_phone(visitor):
    page = visitor(phone=True)
    upload_class_list(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    expect(page.get_by_role("cell", name="Tess", exact=True)).to_be_in_viewport()
    expect(page.get_by_label("Row 2", exact=True)).not_to_be_checked()
    page.get_by_label("4 pupils were found").fill("Mira Holte\nJonas Weber\nLea Roux\nOmar Nasser")
    page.get_by_label("Row 4", exact=True).uncheck()
    names = page.get_by_label("3 pupils were found")
    expect(names).to_have_value("Mira Holte\nLea Roux\nOmar Nasser")
    press(page, "Swap first and last names")
    expect(names).to_have_value("Holte Mira\nRoux Lea\nNasser Omar")
    page.get_by_label("Column 10", exact=True).uncheck()
    expect(names).to_have_value("Holte Mira\nLea\nOmar")
    press(page, "Make the class")
    expect(page.locator(".pupil-card")).to_contain_text(["Holte Mira", "Lea", "Omar"])
