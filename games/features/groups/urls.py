from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView

urlpatterns = [
    path(
        "groups/",
        never_cache(TemplateView.as_view(template_name="groups/index.html")),
        name="groups",
    ),
]
