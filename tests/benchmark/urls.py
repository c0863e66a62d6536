from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from gameplay.learning.models import Reading
from gameplay.site.urls import urlpatterns as site_patterns
from gameplay.tables.buttons import repeatable


@csrf_exempt
@repeatable
def floor(request, learner_id):
    """The least that any action could cost: one request that writes one row."""
    Reading.objects.create(learner_id=learner_id, cycle="floor")
    return HttpResponse(status=204)


urlpatterns = [path("floor/<int:learner_id>", floor), *site_patterns]
