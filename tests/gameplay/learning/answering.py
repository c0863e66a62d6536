def places(answer, right=True):
    """The form fields of the right answer, or of a wrong one."""
    keys = [option.key for option in answer.question.options]
    chosen = [keys.index(key) for key in answer.question.answer]
    if answer.question.is_multiple:
        others = [place for place in range(len(keys)) if place not in chosen]
        return {"answer": answer.pk, "place-0": chosen if right else others or chosen[:1]}
    chosen[0] = (chosen[0] + (not right)) % len(keys)
    return {"answer": answer.pk, **dict(zip(answer.field_names, chosen, strict=True))}


def page_of(client, key):
    return next(page for page in client.get("/notebook/").context["pages"] if page.cycle.key == key)
