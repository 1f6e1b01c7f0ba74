"""Exact fractions, rounded for reading. Rounding never makes something look certain or impossible."""

from fractions import Fraction


def _rounded(value: Fraction, places: int) -> int:
    """In units of the last place, with halves going up."""
    return int((2 * value.numerator * 10**places + value.denominator) // (2 * value.denominator))


def _written(units: int, places: int) -> str:
    whole, part = divmod(units, 10**places)
    return f"{whole}.{part:0{places}}" if places else str(whole)


def percent(chance: Fraction, places: int = 1) -> str:
    units, all_of_it = _rounded(chance, places + 2), 10 ** (places + 2)
    if units == 0 and chance:
        return f"<{_written(1, places)}%"
    if units == all_of_it and chance != 1:
        return f">{_written(all_of_it - 1, places)}%"
    written = _written(units, places)
    return f"{written.rstrip('0').rstrip('.') if places else written}%"


def points(damage: Fraction, *, narrow: bool = False) -> str:
    """Mean damage. For a narrow column, it drops the tenths from 10 up."""
    if narrow and _rounded(damage, 1) >= 100:
        return str(_rounded(damage, 0))
    if not damage:
        return "0"
    return _written(units, 1) if (units := _rounded(damage, 1)) else "<0.1"
