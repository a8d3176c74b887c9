"""Mail in the test's own database, and a stand-in mail server on loopback."""

import socketserver
import threading
from email import message_from_bytes, policy

from games.models import Outgoing
from games.referee.delivery import Channel
from games.services import mail
from tests.support.threads import empty


def deliver():
    """Returns whether every message is done with."""
    empty(Channel(mail.CHANNEL, mail.prepare))
    return not Outgoing.objects.exists()


class MailServer(socketserver.ThreadingTCPServer):
    """Its `mood` is accept, busy (451), refuse (550) or hang. `answers` go before it.

    Their keys are verbs, with b"" for the greeting and b"." for the end of the text.
    """

    daemon_threads = True

    def __init__(self, mood="accept", answers=None):
        super().__init__(("127.0.0.1", 0), _Conversation)
        self.mood, self.calls, self.messages = mood, 0, []
        self.answers = answers or {}
        self.port = self.server_address[1]
        self.url = f"smtp://127.0.0.1:{self.port}"
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Conversation(socketserver.StreamRequestHandler):
    def handle(self):
        mood = self.server.mood
        self.server.calls += 1
        if mood == "hang":
            self.rfile.read()
            return
        answers = self.server.answers
        self.wfile.write(answers.get(b"", b"220 ready") + b"\r\n")
        for line in self.rfile:
            verb, answer = line[:4].upper(), b"250 ok"
            if verb in answers:
                answer = answers[verb]
            elif verb == b"RCPT":
                answer = {"busy": b"451 later", "refuse": b"550 nobody"}.get(mood, answer)
            elif verb == b"DATA":
                self.wfile.write(b"354 go on\r\n")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.messages.append(message_from_bytes(text, policy=policy.default))
                answer = answers.get(b".", answer)
            self.wfile.write(answer + b"\r\n")
