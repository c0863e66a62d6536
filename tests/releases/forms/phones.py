from tests.gameplay.classroom.factories import UserFactory
from tests.gameplay.classroom.lesson import signed_in
from tests.gameplay.classroom.people.joining.laptops import CABLE, WIFI, laptop


def choose_address():
    with laptop(WIFI, CABLE):
        teacher = signed_in(UserFactory())
        yield teacher, "/teach/phone/", {"button": "use:10.0.0.2"}
        page = teacher.get("/teach/phone/", headers={"Host": "localhost"})
        assert page.context["address"].hostname == "10.0.0.2"


def forget_address():
    with laptop(WIFI, CABLE):
        teacher = signed_in(UserFactory())
        teacher.post("/teach/phone/", {"button": "use:10.0.0.2"})
        yield teacher, "/teach/phone/", {"button": "automatic"}
        page = teacher.get("/teach/phone/", headers={"Host": "localhost"})
        assert page.context["address"].hostname == "192.168.1.9"
