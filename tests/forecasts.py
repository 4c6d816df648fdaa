"""The progress view's forecast, for a calibration that is all in memory."""

from types import SimpleNamespace

from calibrant.engine.items.sets import in_units
from calibrant.engine.selection.reach import LATEST_ARRIVALS, reach_of
from calibrant.operations.reach import Offer
from calibrant.operations.views.forecast import examinees_needed


def forecast_of(calibration):
    pool = calibration.items.values()
    offer = Offer.of(SimpleNamespace(calibration=calibration, number=0), pool)
    arrivals = [each.arrivals for each in calibration.by_id.values()][-LATEST_ARRIVALS:]
    reach = reach_of(in_units(offer.items), arrivals, offer.enemies, offer.settings)
    return examinees_needed({item.id: item.places_left for item in pool}, offer, reach)
