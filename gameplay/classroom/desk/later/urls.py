from django.urls import path

from gameplay.classroom.desk.later import views

urlpatterns = [
    path("teach/sessions/<int:assignment_id>/again/", views.ask_again, name="ask_again"),
]
