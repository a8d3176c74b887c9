import shutil

from tests.support.processes import Postgres, Process


class PgBouncer(Process):
    """In transaction mode, taking turns among its backends, as a busy one does."""

    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")

    def __init__(self, postgres: Postgres) -> None:
        super().__init__()
        self.postgres = postgres

    def url(self, database: str) -> str:
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def start(self) -> None:
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\n"
        )
        self.folder.chmod(0o755)
        self._launch([str(self.program), "pgbouncer.ini"], user=Postgres.owner, cwd=self.folder)
