from django.urls import path

from gameplay.classroom.homework.review import views

urlpatterns = [path("teach/classes/<int:class_id>/review/", views.class_review, name="review")]
