from math import ceil


def percentile(values, share):
    return sorted(values)[ceil(len(values) * share) - 1] if values else 0


def ms(seconds):
    return round(1000 * seconds, 2)
