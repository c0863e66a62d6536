"""The production settings, with seeded chance and one more route: the floor."""

from gameplay.site.settings import *  # noqa: F403
from tests import seeding

seeding.install()

ROOT_URLCONF = "tests.benchmark.urls"
