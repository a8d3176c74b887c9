from django.db import models


class Pulse(models.Model):
    """One row: when a referee last ran. A gap in it is an outage."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()
