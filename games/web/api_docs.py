from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.api import reference
from games.api.root import api
from games.web.visitors import shareable_url


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    schema = api.get_openapi_schema()
    context = {
        "groups": reference.operations_by_tag(schema).items(),
        "shapes": reference.shapes(schema).items(),
        "root": shareable_url(request, "/api/v1/"),
    }
    return render(request, "api/api_docs.html", context)
