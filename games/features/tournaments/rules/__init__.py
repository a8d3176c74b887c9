"""Who plays whom, and who ranks where. Players are numbers, and nothing here knows of Django."""
