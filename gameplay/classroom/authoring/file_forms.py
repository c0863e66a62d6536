"""The form for a question file. A hidden field carries its questions from preview to saving."""

from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from gameplay.classroom.authoring.spreadsheets import Row, read_questions
from gameplay.classroom.models import MAX_QUESTIONS
from gameplay.sheets.limits import MAX_BYTES
from gameplay.tables.refusals import RefusalError
from lifecycle.questions.question import Question

SALT = "questions"


class SheetForm(forms.Form):
    text = forms.CharField(
        label=_("Paste the rows"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("Excel (.xlsx, .xls), .ods, CSV, TSV or text, up to 5 MB."),
        required=False,
        allow_empty_file=True,
    )
    rows: list[Row]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if not (data["file"] or data["text"].strip()):
            raise ValidationError(_("Paste some rows, or choose a file."))
        source = data["file"].read(MAX_BYTES + 1) if data["file"] else data["text"]
        try:
            self.rows = read_questions(source)
        except RefusalError as refusal:
            raise ValidationError(str(refusal)) from None
        if len(self.rows) > MAX_QUESTIONS:
            raise ValidationError(
                _("A test holds at most %(most)s questions, and that would make %(count)s.")
                % {"most": MAX_QUESTIONS, "count": len(self.rows)}
            )
        return data

    @property
    def faults(self) -> list[Row]:
        return [row for row in self.rows if row.question is None]

    @property
    def packed(self) -> str:
        """Signed, so that what comes back is what the reader checked."""
        questions = [row.question.to_json() for row in self.rows if row.question]
        return signing.dumps(questions, salt=SALT, compress=True)


def unpack(packed: str) -> list[Question]:
    try:
        return [Question.from_json(data) for data in signing.loads(packed, salt=SALT)]
    except signing.BadSignature:
        raise RefusalError(_("That preview could not be read. Paste the rows again.")) from None
