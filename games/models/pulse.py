from django.db import models


class Pulse(models.Model):
    """When one server last ran. A gap in it is an outage."""

    server = models.CharField(max_length=16, blank=True)
    at = models.DateTimeField()
    is_resting = models.BooleanField(default=False, help_text="So its silence means nothing.")
    resumed_at = models.DateTimeField(
        null=True, blank=True, help_text="The end of the latest outage that was given back."
    )

    def __str__(self) -> str:
        return self.at.isoformat()
