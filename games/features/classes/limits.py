from games.runtime.limits import Limit

MAX_TEACHERS = 5
MAX_TASKS = 40
MAX_HOMEWORK = 300
# For one pupil at one task. Past it, only a right answer is kept.
MAX_TRIES_KEPT = 50

NEW_CLASSES = Limit("classes", 20, 3600)
LISTS_READ = Limit("class-lists", 60, 600)
LISTS_CHECKED = Limit("class-list-checks", 600, 600)
# For a teacher, and for an address.
NEW_PUPILS = Limit("pupils", 2000, 86_400)
WORKSHEETS = Limit("worksheets", 60, 600)
