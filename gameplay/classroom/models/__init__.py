from gameplay.classroom.models.assignments import (
    MAX_QUESTIONS,
    Assignment,
    Attendance,
    Form,
    Rehearsal,
    Showing,
    Sitting,
    Stage,
)
from gameplay.classroom.models.classes import SchoolClass, Student
from gameplay.classroom.models.entered_marks import EnteredMark
from gameplay.classroom.models.exams import ExamAnswer, ExamItem
from gameplay.classroom.models.requests import Receipt, WrongGuess
from gameplay.classroom.models.rooms import Room, RoomPlace
from gameplay.classroom.models.saved_tests import SavedTest
from gameplay.classroom.models.staff import Invitation, User

__all__ = [
    "MAX_QUESTIONS",
    "Assignment",
    "Attendance",
    "EnteredMark",
    "ExamAnswer",
    "ExamItem",
    "Form",
    "Invitation",
    "Receipt",
    "Rehearsal",
    "Room",
    "RoomPlace",
    "SavedTest",
    "SchoolClass",
    "Showing",
    "Sitting",
    "Stage",
    "Student",
    "User",
    "WrongGuess",
]
