from games.runtime.limits import Limit

RECORDS_READ = Limit("records", 150, 600)
IMPORTS = Limit("imports", 30, 600)
BATCHES = Limit("batches", 40, 3600)
DOWNLOADS = Limit("downloads", 10, 3600)
