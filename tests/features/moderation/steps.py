def act(staff, user, action, **form):
    page = staff.post(f"/staff/players/{user.pk}/", {"action": action} | form, follow=True)
    user.refresh_from_db()
    return page.text
