from games.display.panels import template

PANELS = [
    ("head", template("lobby/head.html")),
    ("banner", template("lobby/banner.html")),
    ("afterwards", template("lobby/after_match.html")),
]
