from django.apps import AppConfig
from django.db.models.signals import post_delete


class TablesConfig(AppConfig):
    name = "gameplay.tables"

    def ready(self) -> None:
        from gameplay.learning.models import Claim, identity_changed
        from gameplay.tables import supervision

        identity_changed.connect(supervision.reread_seats)
        post_delete.connect(supervision.reread_claimed_seats, Claim)
