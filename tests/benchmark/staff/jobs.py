"""Each group stages what it needs, yields for the class to sit down, and then does its jobs."""

import json
from functools import partial
from html import unescape

from tests.benchmark.school import HIDDEN, SELECTED
from tests.benchmark.staff import files

PACKS = "/admin/lifecycle/pendingpack/"


def fields_of(body):
    page = body.decode()
    return {name: unescape(value) for name, value in HIDDEN.findall(page) + SELECTED.findall(page)}


async def packs(desk, cycles):
    editions = {"new": files.pack(cycles), "changed": files.pack(cycles, " More.")}
    yield
    for edition, data in editions.items():
        if edition == "new" and cycles == 8:  # The site has these.
            continue
        name = f"a pack of {cycles} cycles, {edition}"
        upload = desk.send(f"{PACKS}import/", file=data)
        page = await desk.time(f"Preview {name}", upload, saying="Nothing is saved yet")
        await desk.time(f"Import {name}", desk.send(f"{PACKS}import/", fields_of(page)), 302)
    await desk.time(f"Export {cycles} cycles", desk.send(f"{PACKS}export/"))
    ticked = [str(pk) for pk in range(5, min(cycles, 100) + 1)]
    for action, outcome in (("retire", b"Retired: "), ("publish", b"Published: ")):
        job = desk.send("/admin/lifecycle/cycle/", {"action": action, "_selected_action": ticked})
        await desk.time(f"{action.title()} {len(ticked)} of {cycles} cycles", job, 302)
        _status, page = await desk.send("/admin/")
        assert outcome in page
    for name, path, form in (
        ("practice questions", "/practice/", {}),
        ("notebooks", "/notebook/", None),
    ):
        await desk.send(path, form)  # The first after an edit builds the bank.
        await desk.time(
            f"20 {name}, of {cycles} cycles", twenty(desk, path, form), 200 if form is None else 302
        )


async def twenty(desk, path, form):
    return [await desk.send(path, form) for _ in range(20)][-1]


async def pictures(desk):
    session = await desk.stage("make_session()")
    sizes = [(kind, size) for size in (2.5, 25) for kind in ("JPEG", "PNG", "WEBP")]
    uploads = {each: files.picture(*each) for each in sizes}
    yield
    question = {"prompt": "Which?", "kind": "one", "option1": "A", "option2": "B", "right1": "on"}
    for number, ((kind, size), data) in enumerate(uploads.items()):
        host = {"key": f"yak-{number}", "name_en": "Yak", "position": "99", "status": "draft"}
        job = desk.send("/admin/lifecycle/host/add/", host, upload=data)
        await desk.time(f"A host's {kind} of {size} megapixels", job, 302)
        job = desk.send(f"{session}test/write/", question | {"prompt": f"{number}?"}, picture=data)
        await desk.time(f"A question's {kind} of {size} megapixels", job, 302)


async def lists(desk):
    classes = {size: await desk.stage("make_class()") for size in (40, 400, 5000)}
    session = await desk.stage("make_session()")
    uploads = {size: files.class_list(size) for size in classes}
    swollen = {
        "1.4 million empty cells in a row": files.one_long_row(1_400_000),
        "6 million empty cells in a row": files.one_long_row(6_000_000),
        "a million styles": files.workbook_with("xl/styles.xml", "</cellXfs>", "<xf/>" * 10**6),
    }
    yield
    for size, path in classes.items():
        job = desk.send(f"{path}import/", file=uploads[size])
        page = await desk.time(f"Preview a list of {size}", job, saying='name="seen"')
        job = desk.send(f"{path}import/", fields_of(page) | {"button": "save"})
        await desk.time(f"Save a list of {size}", job, 302)
    for name, data in swollen.items():
        job = desk.send(f"{classes[40]}import/", file=data)
        await desk.time(f"Refuse {name}", job, saying="too large")
    job = desk.send(f"{classes[40]}import/", file=(b"a," * 499 + b"\n") * 5000)
    await desk.time("Read 5 MB of CSV in 500 columns", job)
    job = desk.send(f"{session}test/import/", file=swollen["6 million empty cells in a row"])
    await desk.time("Refuse 6 million cells as questions", job, saying="too large")


async def history(desk, sessions):
    made = json.loads(await desk.stage(f"make_history({sessions})"))
    yield
    page, student, session = made["class"], made["student"], made["session"]
    for name, job, status in [
        ("A class's data file", partial(desk.send, f"{page}data.xlsx"), 200),
        ("A student's data file", partial(desk.send, f"{student}data.xlsx"), 200),
        ("A session's marks", partial(desk.send, f"{session}results/marks.xlsx"), 200),
        ("Download a backup", partial(desk.send, "/admin/backup/", {}), 200),
        ("Delete a session", partial(desk.send, f"{session}delete/", {}), 302),
        ("Erase a student", partial(desk.send, f"{student}erase/", {}), 302),
        ("Erase the class", partial(desk.send, f"{page}settings/", {"button": "delete"}), 302),
    ]:
        await desk.time(f"{name}, after {sessions} sessions", job(), status)


GROUPS = {
    **{f"pack-{cycles}": partial(packs, cycles=cycles) for cycles in (8, 80, 998)},
    "pictures": pictures,
    "lists": lists,
    **{f"history-{sessions}": partial(history, sessions=sessions) for sessions in (10, 100)},
}
