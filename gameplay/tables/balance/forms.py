from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from gameplay.rules.cards import Card
from gameplay.rules.limits import Limit, broken_limits
from gameplay.tables.deck import card_of
from lifecycle.models import Cycle, Status, Step

Row = tuple[Cycle, forms.BoundField, list[forms.BoundField]]


class BalanceForm(forms.Form):
    """Which cards to play, drafts included, and with what points. It changes no content."""

    players = forms.TypedChoiceField(
        label=_("Players"), coerce=int, choices=[(n, n) for n in (4, 3, 2)], initial=4
    )
    games = forms.IntegerField(label=_("Games"), min_value=50, max_value=20_000, initial=2000)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        candidates = Cycle.objects.filter(~Q(status=Status.RETIRED), dealable=True).with_steps()
        self.rows: list[Row] = []
        for cycle in candidates:
            if any(error.cycle for error in broken_limits([card_of(cycle)])):
                continue
            name = f"cycle-{cycle.pk}"
            self.fields[name] = forms.BooleanField(
                required=False, initial=cycle.status == Status.PUBLISHED
            )
            for step in cycle.definitive_steps:
                self.fields[f"points-{step.pk}"] = forms.IntegerField(
                    label=step.host.name, min_value=1, max_value=10, initial=step.points
                )
            points = [self[f"points-{step.pk}"] for step in cycle.definitive_steps]
            self.rows.append((cycle, self[name], points))
        self.news = self._catch_up() if self.is_bound else []

    def _catch_up(self) -> list[str]:
        """Fills the boxes that the sender's page lacked, and says how the cards have changed."""
        sent = {name for name in self.data if name.startswith("points-")}
        self.data = data = dict(self.data.items())
        news = []
        for cycle, _ticked, points in self.rows:
            if added := [box for box in points if box.name not in sent]:
                data.update({box.name: box.initial for box in added})
                hosts = ", ".join(str(box.label) for box in added)
                message = _("“%(cycle)s” now has points for: %(hosts)s.")
                news.append(message % {"cycle": cycle, "hosts": hosts})
        for cycle in Cycle.objects.all():
            if data.get(name := f"cycle-{cycle.pk}") and name not in self.fields:
                news.append(_("“%(cycle)s” can no longer be dealt.") % {"cycle": cycle})
        if sent - {f"points-{pk}" for pk in Step.objects.values_list("pk", flat=True)}:
            news.append(str(_("A step or a cycle was deleted.")))
        return news

    def problems(self) -> list[str]:
        """Each with the name of its box, since they are shown away from the form."""
        labels = {box.name: f"{box.label}: " for box in self}
        for cycle, _ticked, points in self.rows:
            labels |= {box.name: f"{cycle} · {box.label}: " for box in points}
        return [
            f"{labels.get(name, '')}{error}"
            for name, errors in self.errors.items()
            for error in errors
        ]

    def clean(self) -> dict[str, Any]:
        if self.news:
            first = _("The cards were edited after you opened this page.")
            last = _("The form is now up to date: check it, and play again.")
            raise forms.ValidationError(" ".join(map(str, [first, *self.news, last])))
        if not self.errors:
            for error in broken_limits(self.cards(), self.cleaned_data["players"]):
                raise forms.ValidationError(
                    _("These cards have more than 9 definitive hosts between them.")
                    if error.code is Limit.ISLAND_FULL
                    else _("Tick at least as many cards as there are players.")
                )
        return self.cleaned_data

    def cards(self) -> list[Card]:
        data = self.cleaned_data
        return [
            Card.of(
                cycle.key,
                card_of(cycle).intermediate,
                {step.host.key: data[f"points-{step.pk}"] for step in cycle.definitive_steps},
            )
            for cycle, ticked, _points in self.rows
            if data[ticked.name]
        ]
