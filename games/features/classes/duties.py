from games.features.classes.services.classrooms import clear_untaught
from games.runtime import threads


async def clear_deleted_classes() -> None:
    await threads.chore(clear_untaught)


DUTIES = [(clear_deleted_classes, 3600)]
