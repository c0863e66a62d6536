"""Choosing an entry's picture from the shipped art and earlier uploads, or uploading one."""

from base64 import b64decode, b64encode
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from lifecycle.models import Picture, art_url
from lifecycle.pictures import MAX_BYTES, UPLOAD_PREFIX, clean_picture, picture_key, shipped_art


def data_url(picture: bytes) -> str:
    return f"data:image/webp;base64,{b64encode(picture).decode()}"


class CleanedUpload(UploadedFile[bytes]):
    """Stands in for an upload, so that it can be decoded before the form is made under a lock."""

    def __init__(self, upload: Any) -> None:
        super().__init__(upload.file, upload.name, size=upload.size)
        self._outcome: bytes | ValidationError
        try:
            self._outcome = clean_picture(upload.read(MAX_BYTES + 1))
        except ValidationError as refusal:
            self._outcome = refusal

    def picture(self) -> bytes:
        if isinstance(self._outcome, ValidationError):
            raise self._outcome
        return self._outcome


class PictureChooser(forms.RadioSelect):
    unsaved: bytes | None = None

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        urls = {str(key): art_url(str(key)) for key, _label in self.choices}
        if self.unsaved:
            urls[picture_key(self.unsaved)] = data_url(self.unsaved)
        pictures = [(key, label, urls[str(key)]) for key, label in self.choices]
        context = {"name": name, "chosen": value or "", "pictures": pictures}
        return render_to_string("admin/lifecycle/picture_chooser.html", context)


class PictureForm(forms.ModelForm[Any]):
    upload = forms.FileField(
        label=_("Or upload a picture"),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
    )
    # A browser forgets the chosen file when a save is refused, so the page carries the picture.
    carried = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.data = self.data.copy()  # type: ignore[attr-defined]
        self.unsaved: bytes | None = None
        self._refusal: ValidationError | None = None
        if "art" not in self.fields:
            return
        try:
            self.unsaved = self._take_upload()
        except ValidationError as refusal:
            self._refusal = refusal
        chooser = PictureChooser()
        chooser.unsaved = self.unsaved
        self.fields["art"] = forms.ChoiceField(
            label=self.fields["art"].label, choices=self._choices(), required=False, widget=chooser
        )

    def _take_upload(self) -> bytes | None:
        data: Any = self.data
        if isinstance(upload := self.files.get("upload"), CleanedUpload):
            picture = upload.picture()
        else:
            try:
                carried = b64decode(data.get("carried", ""))
            except ValueError:
                return None
            if picture_key(carried) != data.get("art"):
                return None
            picture = clean_picture(carried)
        data["art"], data["carried"] = picture_key(picture), b64encode(picture).decode()
        return picture

    def _choices(self) -> list[tuple[str, Any]]:
        keys = [
            *([picture_key(self.unsaved)] if self.unsaved else []),
            *Picture.objects.order_by("-pk").values_list("key", flat=True),
            *(key for key in shipped_art() if key != "unknown"),
            self.instance.art,
        ]
        labels = {
            key: _("Uploaded picture") if key.startswith(UPLOAD_PREFIX) else key for key in keys
        }
        return list((labels | {"": _("No picture")}).items())

    def clean_upload(self) -> Any:
        if self._refusal:
            raise self._refusal
        return self.cleaned_data["upload"]

    def save_picture(self) -> None:
        if self.unsaved:
            key = picture_key(self.unsaved)
            Picture.objects.get_or_create(key=key, defaults={"data": self.unsaved})
