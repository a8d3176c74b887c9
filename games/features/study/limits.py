from games.runtime.limits import Limit

REVIEWS = Limit("reviews", 30, 600)
REVIEW_PAGES = Limit("review-pages", 60, 60)
LONG_REVIEW_POLLS = Limit("review-polls", 200, 60)
REVIEW_PAGES_FROM_ADDRESS = Limit("review-pages-address", 600, 60)
LONG_THINKS = Limit("long-thinks", 10, 600)
LONG_THINKS_FROM_ADDRESS = Limit("long-thinks-address", 60, 600)
INSIGHTS = Limit("insights", 90, 60)
