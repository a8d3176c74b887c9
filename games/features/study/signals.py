from django.dispatch import Signal

# With `user_id`, the position's `key`, the `lines` that were tried, and `is_right`.
exercise_tried = Signal()
