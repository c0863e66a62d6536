"""Who sits at which table."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heappop, heappush
from math import ceil

from gameplay.classroom.models import Attendance

Plan = dict[int, list[Attendance]]
"""By table number."""


def plan_tables(people: Sequence[Attendance], size: int, largest: int) -> Plan:
    """Seat everyone evenly, around those who already have a table. One phone, one table.

    A table grows past `size`, up to `largest`, only so that nobody sits alone.
    """
    count = max(1, min(ceil(len(people) / size), len(people) // 2), ceil(len(people) / largest))
    plan: Plan = defaultdict(list)
    waiting = []
    for party in sharing_phones(people):
        number = next((person.table_number for person in party if person.table_number), None)
        if number and len(plan[number]) + len(party) <= largest:
            plan[number] += party
        else:
            waiting.append(party)
    spare = (number for number in range(1, 2 * len(people) + 2) if number not in plan)
    while waiting and len(plan) < count:
        plan[next(spare)] = []
    emptiest = sorted((len(table), number) for number, table in plan.items())
    for party in sorted(waiting, key=len, reverse=True):
        fits = emptiest[0][0] + len(party) <= largest
        number = heappop(emptiest)[1] if fits else next(spare)
        plan[number] += party
        heappush(emptiest, (len(plan[number]), number))
    newcomers = {party[0].pk for party in waiting}
    for table in plan.values():
        if len(table) == 1 and table[0].pk in newcomers:
            _find_company(table, plan, largest)
    return {number: plan[number] for number in sorted(plan) if plan[number]}


def _find_company(own: list[Attendance], plan: Plan, largest: int) -> None:
    """A newcomer among full tables is joined by someone from the fullest that can spare them."""
    spare = [
        (table, other)
        for table in sorted(plan.values(), key=len, reverse=True)
        for other in reversed(sharing_phones(table))
        if len(table) - len(other) >= 2 and len(other) < largest
    ]
    if spare:
        table, other = spare[0]
        table[:] = [person for person in table if person not in other]
        own += other


def sharing_phones(people: Sequence[Attendance]) -> list[list[Attendance]]:
    parties: dict[object, list[Attendance]] = defaultdict(list)
    for person in people:
        parties[person.claim.device if person.claim else person.pk].append(person)
    return list(parties.values())
