from django.urls import path

from gameplay.learning import views

app_name = "learning"
urlpatterns = [
    path("practice/", views.practise, name="practise"),
    path("practice/<uuid:answer_id>/", views.answer, name="answer"),
    path("review/", views.review, name="review"),
    path("review/<uuid:answer_id>/", views.review_answer, name="review_answer"),
]
