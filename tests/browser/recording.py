"""`manage.py`, noting in the file that TEMPLATES_SHOWN names each template that shows anything."""

import os

from django.template.base import Template

from config.cli import main

render = Template._render


def render_and_note(template, context):
    if (text := render(template, context)).strip():
        with open(os.environ["TEMPLATES_SHOWN"], "a") as shown:
            print(template.name, file=shown)
    return text


if __name__ == "__main__":
    Template._render = render_and_note
    main()
