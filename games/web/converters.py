"""`<id:…>` in an address."""

from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # a longer number would overflow the database's integers


register_converter(IdConverter, "id")
