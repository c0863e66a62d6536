"""How the demonstration is told from real classes and real teachers."""

from gameplay.classroom.models import Assignment

# Stored names are not translated, so these say it in both languages.
CLASS_NAME = "Demonstration · ห้องสาธิต"
TITLE = "Simulated results · ผลจำลอง"
# A real teacher may be called "demo", but has no address in this reserved domain.
TEACHER_EMAIL = "demo@parasite-islands.invalid"


def is_demo(assignment: Assignment) -> bool:
    return assignment.teacher.email == TEACHER_EMAIL and str(assignment.school_class) == CLASS_NAME
