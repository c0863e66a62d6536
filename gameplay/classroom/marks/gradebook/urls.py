from django.urls import path

from gameplay.classroom.marks.gradebook import views

urlpatterns = [
    path("teach/marks.xlsx", views.all_classes_xlsx, name="gradebooks_xlsx"),
    path("teach/classes/<int:class_id>/marks/", views.gradebook, name="gradebook"),
    path("teach/classes/<int:class_id>/marks.csv", views.class_csv, name="gradebook_csv"),
    path(
        "teach/classes/<int:class_id>/marks/<int:student_id>/",
        views.student_marks,
        name="student_marks",
    ),
    path("teach/sessions/<int:assignment_id>/paper-marks/", views.paper_marks, name="paper_marks"),
]
