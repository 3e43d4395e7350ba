"""The port of a private channel over the Bot API.

Telegram forgets an update as soon as it is asked for a later one. So an offset is sent only when it comes
back in a cursor, which means that the updates before it are stored.
"""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from service.private_channel import Batch, ChannelError, ChannelFault, Credentials, Opened, Parcel
from service.telegram.bot_api import Bot, BotApi
from service.telegram.reading import message_id, open_message
from service.telegram.splitting import length, split_text
from service.telegram.updates import KINDS, Json, arrivals_in

UPDATES_ARE_KEPT = timedelta(hours=24)
# After a week with no updates the next one gets a random number.
_NUMBERS_RUN_ON = timedelta(days=6)
_LONGEST_POLL = 50


class TelegramChannel:
    def __init__(
        self, credentials: Credentials, now: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self._bot = Bot.of(credentials)
        self._api = BotApi(self._bot)
        self._now = now
        self._trouble: ChannelError | None = None  # Met while waiting, and reported by the next fetch.
        self._parts_sent: dict[str, list[str]] = {}  # Of a long letter that was cut short by a failure.

    def fetch(self, cursor: dict[str, Any], since: datetime, senders: Collection[str] = ()) -> Batch:
        """Strangers' messages are fetched too: one of them may bring a player's one-time link."""
        trouble, self._trouble = self._trouble, None
        if trouble:
            raise trouble
        place: Json = dict(cursor) if cursor.get("bot") == self._bot.id else {"bot": self._bot.id}
        now, heard = self._now(), _moment(place.get("heard_at"))
        expired = heard is not None and now - heard > UPDATES_ARE_KEPT
        # An offset is sent once. Left standing, it would swallow updates with lower random numbers.
        offset = place.pop("offset", None)
        updates = self._updates(offset=None if expired else offset)
        lost = expired or _has_gap(place, updates, now)
        place |= {"heard_at": now.isoformat(), "edits": dict(place.get("edits", {}))}
        if updates:
            place["offset"] = place["next"] = updates[-1]["update_id"] + 1
            place["updated_at"] = now.isoformat()
        arrivals = arrivals_in(updates, place["edits"], self._bot.id, now)
        self._acknowledge_taps(updates)
        recent = tuple(arrival for arrival in arrivals if arrival.stamp >= since.replace(microsecond=0))
        return Batch(recent, place, complete=not updates, lost_since=heard if lost else None)

    def wait(self, seconds: float) -> bool:
        began = time.monotonic()
        try:
            if self._updates(limit=1, timeout=min(int(seconds), _LONGEST_POLL)):
                return True
        except ChannelError as error:
            # A second poller cuts off only a long poll. A fetch would cut him off and notice nothing.
            self._trouble = error if error.fault == ChannelFault.NEEDS_MASTER else None
            raise
        time.sleep(max(0, began + seconds - time.monotonic()))  # Telegram waits whole seconds only.
        return False

    def open(self, raw: bytes, ours: Sequence[str] = ()) -> Opened:
        return open_message(raw)

    def send(self, parcel: Parcel) -> tuple[str, ...]:
        parts = split_text(f"{parcel.subject}\n\n{parcel.text}")
        sent = self._parts_sent.setdefault(parcel.token, [])
        for index in range(len(sent), len(parts)):
            message = self._api.call(
                "sendMessage",
                chat_id=int(parcel.to),
                text=parts[index],
                # A preview would have Telegram's servers open the player's personal link.
                link_preview_options={"is_disabled": True},
                **(_opening(parcel) if index == 0 else {}),
                reply_markup=_keyboard(parcel) if index == len(parts) - 1 else None,
            )
            sent.append(message_id(parcel.to, message["message_id"]))
        return tuple(self._parts_sent.pop(parcel.token))

    def close(self) -> None:
        self._api.close()

    def _updates(self, **parameters: int | None) -> list[Json]:
        return list(self._api.call("getUpdates", allowed_updates=KINDS, **parameters))

    def _acknowledge_taps(self, updates: list[Json]) -> None:
        """It only stops the button's spinner, so the first failure ends it."""
        with suppress(ChannelError):
            for tap in filter(None, (update.get("callback_query") for update in updates)):
                self._api.call("answerCallbackQuery", callback_query_id=tap["id"])


def _moment(written: str | None) -> datetime | None:
    return datetime.fromisoformat(written) if written else None


def _has_gap(place: Json, updates: list[Json], now: datetime) -> bool:
    """Whether some went to another program, or were fetched after the backup that we now run from."""
    updated = _moment(place.get("updated_at"))
    return bool(
        updates and updated and now - updated < _NUMBERS_RUN_ON and updates[0]["update_id"] > place["next"]
    )


def _opening(parcel: Parcel) -> Json:
    """The subject in bold, and the message that this one answers."""
    extras: Json = {}
    if subject := parcel.subject.strip():
        extras["entities"] = [{"type": "bold", "offset": 0, "length": length(subject)}]
    chat, _, number = (parcel.in_reply_to or "").partition(":")
    if chat == parcel.to:
        extras["reply_parameters"] = {"message_id": int(number), "allow_sending_without_reply": True}
    return extras


def _keyboard(parcel: Parcel) -> Json | None:
    rows = [
        [{"text": each.label, "callback_data": f"{parcel.token}:{each.answer}"}] for each in parcel.buttons
    ]
    return {"inline_keyboard": rows} if rows else None
