"""A stand-in for Telegram's Bot API on loopback. Every request and answer must fit the specification."""

import json
import threading
from collections import defaultdict, deque
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

from service.telegram.bot_api import Bot
from tests.support.telegram_spec import SPEC, fits, has_fields

TOKEN = "7000000001:AAtest-token_of-the-stand-in_0123456"
ME = {"id": 7000000001, "is_bot": True, "first_name": "Ночник", "username": "nochnik_test_bot"}
DROP = "drop"  # Hang up before doing anything.
DROP_AFTER = "drop after"  # Do it, then hang up with no answer.
KEPT = timedelta(hours=24)


class BotApiError(Exception):
    def __init__(self, code, description, **parameters):
        self.answer = {"ok": False, "error_code": code, "description": description}
        if parameters:
            self.answer["parameters"] = parameters


def too_many_requests(seconds):
    return BotApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


def chat_of(user):
    return {"id": user, "type": "private", "first_name": "Игрок"}


def profile_of(user):
    return {"id": user, "is_bot": False, "first_name": "Игрок"}


class Telegram:
    """`with Telegram() as telegram:`. A user is his number."""

    def __init__(self, now=lambda: datetime.now(UTC)):
        self.now = now
        self.chats = defaultdict(list)  # What the bot has sent to each user.
        self.calls = []
        self.blocked = set()
        self.webhook = ""
        self.down = False
        self.update_ids = count(500)
        self.misfits = []
        self._updates = []
        self._known = set()  # A bot cannot write first.
        self._message_ids = defaultdict(lambda: count(1))
        self._scripted = defaultdict(deque)
        self._news = threading.Condition()
        self._poller = None

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.telegram, self._server.handle_error = self, lambda *_: None  # A client may be killed.
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.bot = Bot(TOKEN, self.url)
        self.credentials = self.bot.credentials(ME["username"])
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
        assert self.misfits == []

    def write(self, user, text=None, **fields):
        self._known.add(user)
        message = self._message(user, profile_of(user)) | ({"text": text} if text else {}) | fields
        self._push("message", message)
        return message

    def edit(self, message, text):
        self._push("edited_message", message | {"text": text, "edit_date": int(self.now().timestamp())})

    def tap(self, user, label):
        """The latest button whose label holds these words."""
        message, button = next(
            (message, button)
            for message in reversed(self.chats[user])
            for (button,) in message.get("reply_markup", {}).get("inline_keyboard", ())
            if label in button["text"]
        )
        tap = {"id": f"{user}{next(self._message_ids[0])}", "from": profile_of(user), "chat_instance": "1"}
        self._push("callback_query", tap | {"message": message, "data": button["callback_data"]})

    def texts(self, user):
        return [message["text"] for message in self.chats[user]]

    def answer(self, method, *replies):
        """Meet each next call with a BotApiError, DROP, DROP_AFTER, or None for the usual answer."""
        self._scripted[method].extend(replies)

    def serve(self, token, method, given):
        """None to hang up."""
        scripted = self._scripted[method].popleft() if self._scripted[method] else None
        if self.down or scripted == DROP:
            return None
        self.calls.append((method, given))
        try:
            if token != TOKEN:
                raise BotApiError(401, "Unauthorized")
            if isinstance(scripted, BotApiError):
                raise scripted
            with self._news:
                result = getattr(self, f"_{method}")(**given)
        except BotApiError as refusal:
            return refusal.answer
        spec = SPEC["methods"][method]
        if not (has_fields(given, spec["fields"]) and fits(result, spec["returns"])):
            self.misfits.append((method, given, result))
        return None if scripted == DROP_AFTER else {"ok": True, "result": result}

    def _message(self, user, sender):
        number, date = next(self._message_ids[user]), int(self.now().timestamp())
        return {"message_id": number, "from": sender, "chat": chat_of(user), "date": date}

    def _push(self, kind, content):
        with self._news:
            self._updates.append((self.now(), {"update_id": next(self.update_ids), kind: content}))
            self._news.notify_all()

    def _getMe(self):
        return ME

    def _getWebhookInfo(self):
        return {"url": self.webhook, "has_custom_certificate": False, "pending_update_count": 0}

    def _setMyCommands(self, **_):
        return True

    def _answerCallbackQuery(self, **_):
        return True

    def _getUpdates(self, offset=0, limit=100, timeout=0, **_):
        if self.webhook:
            raise BotApiError(409, "Conflict: can't use getUpdates method while webhook is active")
        self._updates = [
            (at, update)
            for at, update in self._updates
            if update["update_id"] >= offset and self.now() - at <= KEPT
        ]
        self._poller = poller = object()
        self._news.notify_all()
        self._news.wait_for(lambda: self._updates or self._poller is not poller, min(timeout, 50))
        if self._poller is not poller:
            raise BotApiError(409, "Conflict: terminated by other getUpdates request")
        return [update for _, update in self._updates[: min(limit, 100)]]

    def _sendMessage(self, chat_id, text, reply_markup=None, **_):
        if chat_id in self.blocked:
            raise BotApiError(403, "Forbidden: bot was blocked by the user")
        if chat_id not in self._known:
            raise BotApiError(400, "Bad Request: chat not found")
        if not 0 < len(text.encode("utf-16-le")) // 2 <= 4096:
            raise BotApiError(400, "Bad Request: message is too long")
        rows = reply_markup["inline_keyboard"] if reply_markup else ()
        if any(len(button["callback_data"].encode()) > 64 for row in rows for button in row):
            raise BotApiError(400, "Bad Request: BUTTON_DATA_INVALID")
        message = (
            self._message(chat_id, ME) | {"text": text} | ({"reply_markup": reply_markup} if rows else {})
        )
        self.chats[chat_id].append(message)
        return message


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        bot, _, method = self.path.rpartition("/")
        given = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if answer := self.server.telegram.serve(bot.removeprefix("/bot"), method, given):
            body = json.dumps(answer).encode()
            self.send_response(answer.get("error_code", 200))
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass
