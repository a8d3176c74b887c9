from games.runtime.limits import Limit

SUBSCRIPTIONS = Limit("subscriptions", 30, 600)
