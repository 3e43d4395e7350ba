"""A mailbox in memory, for tests of the game rather than of IMAP and SMTP."""

from service.mail.ports import MailBatch


class FakeMail:
    def __init__(self):
        self.arrivals = []
        self.sent = []
        self.fetch_error = None
        self.send_error = lambda letter: None

    def fetch(self, cursor, since):
        if self.fetch_error:
            raise self.fetch_error
        return MailBatch(tuple(self.arrivals[cursor.get("seen", 0) :]), {"seen": len(self.arrivals)})

    def wait(self, seconds):
        return True

    def send(self, letter):
        if error := self.send_error(letter):
            raise error
        self.sent.append(letter)

    def close(self):
        pass
