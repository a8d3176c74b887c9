"""Dates that the server and the browser must write alike. The clocks go back on 31 October."""

ZONE, NOW = "Europe/Berlin", "2027-11-01T00:30:00+01:00"
DATES = [
    ("2027-10-31T23:10:00Z", "day", "Today"),
    ("2027-10-30T22:10:00Z", "day", "Yesterday"),
    ("2027-10-30T21:50:00Z", "moment", "Saturday, 23:50"),
    ("2027-10-26T12:00:00Z", "day", "Tuesday"),
    ("2027-10-25T12:00:00Z", "day", "25 Oct"),
    ("2026-03-05T12:00:00Z", "day", "5 Mar 2026"),
    ("2027-11-02T22:59:59Z", "deadline", "Tomorrow"),
    ("2027-11-03T04:59:59Z", "deadline", "Wednesday, 05:59"),
]
