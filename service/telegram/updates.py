"""Turns Telegram's updates into arrivals. Only private chats count, and only what `open` needs is kept."""

import hashlib
import json
from datetime import UTC, datetime
from typing import Any

from service.private_channel import Arrival

Json = dict[str, Any]

KINDS = ("message", "edited_message", "callback_query")
STYLES = ("bold", "strikethrough", "blockquote", "expandable_blockquote", "code", "pre")

# Telegram itself writes these into a chat.
_NOTICES = (
    "pinned_message",
    "message_auto_delete_timer_changed",
    "write_access_allowed",
    "chat_background_set",
)
_MOST_EDITS_KEPT = 300


def arrivals_in(updates: list[Json], edits: Json, bot_id: str, now: datetime) -> list[Arrival]:
    """`edits` remembers what each edited message said last. It is brought up to date here."""
    dates = [_date(update) for update in updates]
    arrivals = []
    for index, update in enumerate(updates):
        # A tap has no time of its own, but it came before whatever follows it.
        stamp = dates[index] or next(filter(None, dates[index:]), now)
        tap = update.get("callback_query")
        if found := _tap(tap) if tap else _message(update, edits):
            key, kept = found
            arrivals.append(Arrival(json.dumps(kept, sort_keys=True).encode(), stamp, f"{bot_id}-{key}"))
    for oldest in list(edits)[:-_MOST_EDITS_KEPT]:
        del edits[oldest]
    return arrivals


def _date(update: Json) -> datetime | None:
    message = update.get("message") or update.get("edited_message") or {}
    seconds = message.get("edit_date") or message.get("date")
    return datetime.fromtimestamp(seconds, UTC) if seconds else None


def _tap(tap: Json) -> tuple[str, Json] | None:
    under = tap.get("message")
    if not under or under["chat"]["type"] != "private" or "data" not in tap:
        return None
    return f"tap-{tap['id']}", {**_sender(tap), "tap": tap["data"], "reply_to": under["message_id"]}


def _message(update: Json, edits: Json) -> tuple[str, Json] | None:
    message = update.get("message") or update.get("edited_message")
    if not message or message["chat"]["type"] != "private" or "from" not in message:
        return None
    if "sender_chat" in message or any(notice in message for notice in _NOTICES):
        return None
    said = _content(message)
    place = f"{message['chat']['id']}-{message['message_id']}"
    # An edit may leave the text as it was. It then has the first message's key, and is a repeat.
    digest = hashlib.sha256(json.dumps(said, sort_keys=True).encode()).hexdigest()[:12]
    changes = 0
    if "edited_message" in update:
        last_digest, changes = edits.pop(place, (digest, 0))
        changes += last_digest != digest
        edits[place] = [digest, changes]
    reply_to = message.get("reply_to_message", {}).get("message_id")
    return f"{place}-{digest}-{changes}", {
        **_sender(message),
        **said,
        "id": message["message_id"],
        "reply_to": reply_to,
    }


def _sender(source: Json) -> Json:
    user = source["from"]
    names = (user.get("first_name"), user.get("last_name"), user.get("username") and f"@{user['username']}")
    return {"sender": user["id"], "name": " ".join(filter(None, names))}


def _content(message: Json) -> Json:
    entities = message.get("entities") or message.get("caption_entities") or ()
    typed = message.get("text") or message.get("sticker", {}).get("emoji")
    return {
        "kind": "forward" if "forward_origin" in message else "text" if typed else "attachment",
        "text": typed or message.get("caption", ""),
        "styles": [
            [each["type"], each["offset"], each["length"]] for each in entities if each["type"] in STYLES
        ],
    }
