"""Monthly reports for the back office."""


def late_share_by_carrier(shipments):
    totals = {}
    late = {}
    for shipment in shipments:
        if shipment.delivered is None:
            continue
        totals[shipment.carrier] = totals.get(shipment.carrier, 0) + 1
        if shipment.delivered > shipment.promised:
            late[shipment.carrier] = late.get(shipment.carrier, 0) + 1
    return {key: late.get(key, 0) / count for key, count in totals.items()}


def late_share_by_country(orders):
    seen = {}
    missed = {}
    for order in orders:
        if order.delivered is None:
            continue
        seen[order.country] = seen.get(order.country, 0) + 1
        if order.delivered > order.promised:
            missed[order.country] = missed.get(order.country, 0) + 1
    return {key: missed.get(key, 0) / count for key, count in seen.items()}
