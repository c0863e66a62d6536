from io import BytesIO

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image
from pytest_django.asserts import assertContains

from lifecycle import subprocesses
from lifecycle.admin import entries, uploads
from lifecycle.models import Host, Picture
from lifecycle.pictures import MAX_BYTES, clean_picture
from tests.lifecycle.factories import HostFactory
from tests.lifecycle.test_admin import admin_url, save, submit
from tests.lifecycle.uploads import picture_bytes


def upload(data=None):
    return {"upload": SimpleUploadedFile("a.png", data or picture_bytes())}


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_picture_is_turned_upright_scaled_and_stripped(kind):
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "The photographer"
    stored = clean_picture(picture_bytes(kind, exif=exif))
    image = Image.open(BytesIO(stored))
    assert (image.format, image.size) == ("WEBP", (128, 256))
    assert b"photographer" not in stored
    assert clean_picture(stored) == stored


@pytest.mark.parametrize(
    ("mode", "colour", "pixel"),
    [("RGBA", (9, 9, 9, 128), (9, 9, 9, 128)), ("I;16", 32768, (128, 128, 128, 255))],
)
def test_transparency_and_deep_grey_survive(mode, colour, pixel):
    stored = clean_picture(picture_bytes(size=(8, 8), mode=mode, colour=colour))
    assert Image.open(BytesIO(stored)).convert("RGBA").getpixel((0, 0)) == pixel


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"<svg/>", "not a PNG"),
        (lambda: picture_bytes("GIF"), "not a PNG"),
        (lambda: picture_bytes()[:200], "damaged"),
        (lambda: bytes(MAX_BYTES + 1), "larger than 5 MB"),
        (lambda: picture_bytes(size=(5001, 5000), mode="1", colour=0), "25 million pixels"),
    ],
)
def test_a_bad_file_is_refused(make, reason):
    with pytest.raises(ValidationError, match=reason):
        clean_picture(make())


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_large_picture_is_scaled_in_another_process(kind, monkeypatch):
    exif = Image.Exif()
    exif[0x0112] = 6
    data = picture_bytes(kind, size=(4200, 2100), exif=exif)
    assert Image.open(BytesIO(clean_picture(data))).size == (128, 256)
    with pytest.raises(ValidationError, match="damaged"):
        clean_picture(data[: len(data) // 2])
    monkeypatch.setattr(subprocesses, "SECONDS", 0.001)
    with pytest.raises(ValidationError, match="too much time or memory"):
        clean_picture(data)


def test_an_upload_is_decoded_once_and_before_the_lock(admin_client, monkeypatch):
    done = []
    monkeypatch.setattr(entries, "lock_content", lambda: done.append("lock"))
    monkeypatch.setattr(
        uploads, "clean_picture", lambda data: done.append("decode") or clean_picture(data)
    )
    assert save(admin_client, admin_url(HostFactory()), upload()).status_code == 302
    assert done == ["decode", "lock"]


def test_an_upload_is_served_offered_again_and_outlives_its_use(admin_client, client):
    host, other = HostFactory.create_batch(2)
    assert save(admin_client, admin_url(host), upload()).status_code == 302
    host.refresh_from_db()
    assertContains(admin_client.get(admin_url(other)), host.picture_url)
    assert save(admin_client, admin_url(host), {"art": "pig"}).status_code == 302
    served = client.get(host.picture_url)
    assert served["Content-Type"] == "image/webp"
    assert "immutable" in served["Cache-Control"]


def test_an_upload_waits_through_a_refused_save(admin_client):
    host = HostFactory()
    page = save(admin_client, admin_url(host), upload() | {"name_en": ""})
    assertContains(page, "data:image/webp")
    assert not Picture.objects.exists()
    assert submit(admin_client, page, {"name_en": "Yak"}).status_code == 302
    assert Host.objects.get().art == Picture.objects.get().key


def test_a_bad_upload_saves_nothing(admin_client):
    host = HostFactory()
    page = save(admin_client, admin_url(host), upload(b"text") | {"name_en": "Yak"})
    assertContains(page, "not a PNG")
    assert Host.objects.get().name == host.name
