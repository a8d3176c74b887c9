from django.db import migrations, models

MOVED = {
    "group": ["pupil_code", "teacher_code", "plays_anyone"],
    "member": ["has_card"],
    "tournament": ["rows", "cols", "turn_seconds"],
    "entrant": ["seen_at", "waiting_since"],
    "match": ["seen_at"],
    "seat": ["away"],
}


class Migration(migrations.Migration):
    dependencies = [("games", "0026_fill_groups_and_presence")]

    operations = [
        migrations.AlterField(
            "homework",
            "classroom",
            models.ForeignKey("games.Classroom", models.CASCADE, related_name="homework"),
        ),
        migrations.RemoveIndex("batchgame", "game_waiting"),
        *(migrations.RemoveField(model, name) for model, names in MOVED.items() for name in names),
    ]
