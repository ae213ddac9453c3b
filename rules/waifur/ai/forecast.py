"""The chance of winning a match of PROJECT:WAIFUR."""

from rules.core.forecasts import Forecast, in_order, stored_weights
from rules.waifur.ai.evaluation import Features, features

FORECAST = Forecast(features=features, weights=in_order(stored_weights("rules.waifur.ai"), Features._fields))
