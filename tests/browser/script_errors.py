"""Settings for a site whose pages keep their scripts' errors, since WebDriver has no console."""

from django.http import HttpResponse

from config.settings import *  # noqa: F403
from config.settings import MIDDLEWARE

MIDDLEWARE = [*MIDDLEWARE, f"{__name__}.middleware"]
# Leaving a page fails whatever it was still loading.
LISTENER = """{
    let isLeaving = false;
    const note = (what) => {
        if (isLeaving) return;
        sessionStorage.errors = `${sessionStorage.errors ?? ""}${location.pathname}: ${what}\\n`;
    };
    addEventListener("beforeunload", () => (isLeaving = true));
    addEventListener("error", ({ message, target }) => note(message ?? target.outerHTML), true);
    addEventListener("unhandledrejection", ({ reason }) => note(reason));
}"""
SCRIPTS = {"/errors.js": LISTENER, "/broken.js": "throw new Error('on purpose')"}


def middleware(get_response):
    def answer(request):
        if request.path in SCRIPTS:
            return HttpResponse(SCRIPTS[request.path], content_type="text/javascript")
        response = get_response(request)
        if not response.streaming:
            first = b'<head><script src="/errors.js"></script>'
            response.content = response.content.replace(b"<head>", first, 1)
        return response

    return answer
