from tests.support.processes import Site


def restored(backup, **variables):
    site = Site(**variables)
    result = site.manage("restore", str(backup))
    assert result.returncode == 0, result.stderr
    audit = site.manage("audit")
    assert audit.returncode == 0, audit.stdout
    return site
