from django.contrib.auth.decorators import login_required, permission_required
from django.http import HttpResponse
from django.shortcuts import redirect, render

from gameplay.learning.visitors import HtmxRequest
from gameplay.tables.balance.chart import chart
from gameplay.tables.balance.forms import BalanceForm
from gameplay.tables.balance.models import BalanceRun
from gameplay.tables.balance.runs import start


@login_required
@permission_required("lifecycle.change_cycle", raise_exception=True)
def balance(request: HtmxRequest) -> HttpResponse:
    form = BalanceForm(request.POST or None)
    if form.is_valid():
        start(form.cards(), form.cleaned_data["players"], form.cleaned_data["games"])
        if not request.htmx:
            return redirect("tables:balance")
    run = BalanceRun.objects.last()
    context = {"form": form, "run": run, "is_running": BalanceRun.objects.running().exists()}
    return render(request, "tables/balance.html", context | (chart(run) if run else {}))
