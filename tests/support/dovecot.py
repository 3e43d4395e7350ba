"""A real Dovecot on loopback, with TLS, for as many users as a test names."""

import grp
import os
import pwd
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import trustme
from imapclient import IMAPClient

from service.mail.ports import MailAccount, Server
from tests.support.needs import need

HOST = "127.0.0.1"
MASTER = "master@nochnik.test"
PASSWORD = "app-password"
SPAM = "Spam"

_CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = {host}
ssl = yes
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
auth_failure_delay = 0
mail_location = maildir:{folder}/mail/%u
mail_fsync = never
mail_max_userip_connections = 100
first_valid_uid = 1
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
{capability}
passdb {{
  driver = passwd-file
  args = {folder}/users
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%u
}}
namespace inbox {{
  inbox = yes
  mailbox {spam} {{
    auto = create
    special_use = \\Junk
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls_port}
  }}
  inet_listener imaps {{
    port = {tls_port}
    ssl = yes
  }}
}}
"""


def free_port():
    with socket.create_server((HOST, 0)) as listener:
        return listener.getsockname()[1]


class Dovecot:
    """`with Dovecot() as dovecot:`. Every method takes the user last, and means the first by default."""

    def __init__(self, users=(MASTER,), *, idle=True):
        self.users = tuple(users)
        self.authority = trustme.CA()
        self._idle = idle
        self._process = None

    def __enter__(self):
        self._program = need(shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin"), "Dovecot")
        # Not pytest's tmp_path: Dovecot drops root, and its sockets need a short path.
        self._folder = Path(tempfile.mkdtemp(prefix="dovecot-"))
        try:
            self._configure()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder, ignore_errors=True)

    @property
    def ca_file(self):
        return str(self._folder / "ca.pem")

    def account(self, user=None, *, smtp=None, security="tls"):
        """`smtp` is the Server of a test SMTP server; without one, nothing listens on that side."""
        user = user or self.users[0]
        imap = Server(HOST, self._tls_port if security == "tls" else self._starttls_port, security)
        return MailAccount(user, user, PASSWORD, imap, smtp or Server(HOST, free_port()), self.ca_file)

    def start(self):
        self._process = subprocess.Popen([self._program, "-F", "-c", self._config], process_group=0)
        for _ in range(1000):
            if self._process.poll() is not None:
                break
            try:
                socket.create_connection((HOST, self._tls_port)).close()
            except ConnectionRefusedError:
                time.sleep(0.02)
            else:
                return
        raise RuntimeError("Dovecot did not start")

    def stop(self):
        if self._process is not None:
            # Asked politely, it takes a second and leaves its sessions running.
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None

    def drop_connections(self):
        for user in self.users:
            self._doveadm("kick", user, check=False)

    def deliver(self, raw, stamp=None, user=None, *, folder="INBOX"):
        """Dovecot replaces a stamp that is hours ahead of the real clock with the present."""
        with self.client(user) as client:
            client.append(folder, raw, msg_time=stamp)

    def make_unreadable(self, words):
        """Takes away the server's right to read the letters that hold these bytes."""
        for path in (self._folder / "mail").rglob("*,S=*"):
            if words in path.read_bytes():
                path.chmod(0)

    def letters(self, folder="INBOX", user=None):
        with self.client(user, folder) as client:
            return [each[b"BODY[]"] for each in client.fetch(client.search(), ["BODY.PEEK[]"]).values()]

    def move(self, source=SPAM, target="INBOX", user=None):
        """Move every letter of a folder."""
        with self.client(user, source) as client:
            client.move(client.search(), target)

    def mark_read(self, folder="INBOX", user=None):
        with self.client(user, folder) as client:
            client.add_flags(client.search(), [b"\\Seen"])

    def unread(self, folder="INBOX", user=None):
        with self.client(user, folder) as client:
            return len(client.search("UNSEEN"))

    def change_uidvalidity(self, value=777, folder="INBOX", user=None):
        self._doveadm("mailbox", "update", "-u", user or self.users[0], "--uid-validity", str(value), folder)

    @contextmanager
    def client(self, user=None, folder=None):
        """A session of the mailbox's owner, as from his webmail."""
        with IMAPClient(HOST, self._tls_port, ssl_context=self._trust, timeout=30) as client:
            client.login(user or self.users[0], PASSWORD)
            if folder:
                client.select_folder(folder)
            yield client

    def _doveadm(self, *arguments, check=True):
        subprocess.run(["doveadm", "-c", self._config, *arguments], check=check, capture_output=True)

    def _configure(self):
        folder = self._folder
        owner = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        folder.chmod(0o755)
        (folder / "mail").mkdir()
        os.chown(folder / "mail", owner.pw_uid, owner.pw_gid)
        (folder / "users").write_text("".join(f"{user}:{{PLAIN}}{PASSWORD}\n" for user in self.users))
        self.authority.cert_pem.write_to_path(self.ca_file)
        self.authority.issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        self._trust = ssl.create_default_context(cafile=self.ca_file)
        self._tls_port, self._starttls_port = free_port(), free_port()
        self._config = folder / "dovecot.conf"
        self._config.write_text(
            _CONFIG.format(
                folder=folder,
                host=HOST,
                user=owner.pw_name,
                group=grp.getgrgid(owner.pw_gid).gr_name,
                capability="" if self._idle else "imap_capability = IMAP4rev1 MOVE SPECIAL-USE",
                spam=SPAM,
                tls_port=self._tls_port,
                starttls_port=self._starttls_port,
            )
        )
