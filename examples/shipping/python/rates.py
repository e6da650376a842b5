"""Shipping rates, as the back office computes them."""

import math

VOLUME_DIVISOR = 5000


def billable_weight(parcels):
    total = 0.0
    for parcel in parcels:
        volume = parcel.length * parcel.width * parcel.height
        weight = max(parcel.weight, volume / VOLUME_DIVISOR)
        if parcel.fragile:
            weight *= 1.15
        total += math.ceil(weight * 2) / 2
    return total


def is_valid_tracking_number(number):
    if len(number) != 12:
        return False
    checksum = 0
    for i in range(11):
        digit = ord(number[i]) - ord("0")
        if digit < 0 or digit > 9:
            return False
        checksum += digit * 3 if i % 2 == 0 else digit
    return (10 - checksum % 10) % 10 == ord(number[11]) - ord("0")


def delivery_day(order_day, transit_days, holidays):
    day = order_day
    remaining = transit_days
    while remaining > 0:
        day += 1
        weekday = day % 7
        if weekday == 5 or weekday == 6 or day in holidays:
            continue
        remaining -= 1
    return day


def customs_duty(items, allowance):
    declared = sum(item.price * item.quantity for item in items)
    if declared <= allowance:
        return 0
    duty = 0
    for item in items:
        if item.category != "books":
            duty += item.price * item.quantity * item.duty_rate
    return round(duty * (declared - allowance) / declared, 2)
