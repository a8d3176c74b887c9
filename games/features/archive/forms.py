from django import forms
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _

from games import records
from games.features.archive.queries.imports import BY_NAME, LONGEST_NAME, NEITHER
from games.records import Piece, Record, RecordError, SizeNeeded
from games.records.limits import MAX_GAMES, too_many_games
from games.rules import Board
from games.runtime import uploads
from games.web.option_forms import ONE_BELOW_ANOTHER


class RecordForm(forms.Form):
    text = forms.CharField(
        label=gettext_lazy("Paste a game"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=gettext_lazy("Or choose a file"),
        help_text=gettext_lazy("One game, several, or a ZIP: up to 1,000 games and 4 MB."),
        required=False,
        allow_empty_file=True,
    )
    seat = forms.ChoiceField(
        label=gettext_lazy("Which player are you?"),
        help_text=gettext_lazy("Only your own mistakes become your puzzles and insights."),
        required=False,
        choices=[
            (BY_NAME, gettext_lazy("The one with my name, if either")),
            ("0", gettext_lazy("The first player")),
            ("1", gettext_lazy("The second player")),
            (NEITHER, gettext_lazy("Neither")),
        ],
        initial=BY_NAME,
        widget=ONE_BELOW_ANOTHER,
    )
    own_name = forms.CharField(
        label=gettext_lazy("Your name in these games"), required=False, max_length=LONGEST_NAME
    )
    size = forms.CharField(
        label=gettext_lazy("Size in boxes"),
        help_text=gettext_lazy("Only for a game that does not state it, as in 5x5."),
        required=False,
        max_length=20,
    )
    ksquares = forms.BooleanField(
        label=gettext_lazy("If it could be Dabble’s or KSquares’, it is KSquares’"), required=False
    )

    def clean_size(self) -> Board | None:
        try:
            return records.parse_size(typed) if (typed := self.cleaned_data["size"]) else None
        except RecordError as error:
            raise forms.ValidationError(error.phrase.render(_)) from None

    def pieces(self) -> list[Piece]:
        """The file's games, then the pasted ones. Empty if the form has errors to show."""
        if not self.is_valid():
            return []
        text, file = self.cleaned_data["text"], self.cleaned_data["file"]
        sources = {"file": file.read(records.MAX_BUNDLE_BYTES + 1)} if file else {}
        if text.strip() or not file:
            sources["text"] = text
        pieces = []
        for field, data in sources.items():
            try:
                pieces += uploads.read(records.unpack, data, get_language() or "")
                if len(pieces) > MAX_GAMES:
                    raise too_many_games()
            except RecordError as error:
                self.add_error(field, error.phrase.render(_))
                return []
        return pieces

    def record(self, piece: Piece | None = None) -> Record | None:
        """This game, or the first. None if the form has errors to show."""
        piece = piece or next(iter(self.pieces()), None)
        if piece is None:
            return None
        try:
            record = uploads.read(piece.read, self.cleaned_data["size"])
        except RecordError as error:
            self._refuse(error)
            return None
        return (record.other_reading or record) if self.cleaned_data["ksquares"] else record

    def _refuse(self, error: RecordError) -> None:
        source = "file" if self.cleaned_data["file"] else "text"
        self.add_error("size" if isinstance(error, SizeNeeded) else source, error.phrase.render(_))
