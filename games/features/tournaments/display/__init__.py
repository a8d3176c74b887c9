"""A tournament in words and tables."""

from games.display.spreadsheets import FORMULA_SIGNS
from games.features.tournaments.display.results import results_csv, results_sheet
from games.features.tournaments.display.wording import player_sentence, progress

__all__ = ["FORMULA_SIGNS", "player_sentence", "progress", "results_csv", "results_sheet"]
