"""A short name for each kind of mistake."""

from django.utils.translation import gettext_lazy as _

from games.coach.reasons import Reason

KINDS = {
    Reason.TOOK_WHOLE_CHAIN: _("Missed a double-cross"),
    Reason.TOOK_WHOLE_LOOP: _("Took a whole loop"),
    Reason.DECLINED: _("Handed back boxes worth taking"),
    Reason.LEFT_BOXES: _("Left a box behind"),
    Reason.LEFT_OPEN: _("Left a chain open"),
    Reason.LONG_BEFORE_SHORT: _("Opened a long chain too soon"),
    Reason.CHAIN_BEFORE_LOOP: _("Opened a chain before a loop"),
    Reason.WRONG_CHAIN: _("Gave away the wrong chain"),
    Reason.TWO_CHAIN_AT_END: _("Opened two boxes at their end"),
    Reason.MISSED_SACRIFICE: _("Missed a sacrifice"),
    Reason.NEEDLESS_GIFT: _("Gave boxes away needlessly"),
    Reason.WRONG_SAFE_LINE: _("Chose the wrong safe line"),
}
