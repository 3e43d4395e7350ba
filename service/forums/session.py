"""Browsing a board as a guest, or as a member whose session is renewed when it ends."""

from datetime import tzinfo

from service.forums import dom
from service.forums.client import HttpReply
from service.forums.dates import BoardZone
from service.forums.forms import form_address, submit
from service.forums.page import ForumPage, read_page
from service.forums.ports import ForumError, ForumFault, ThreadAddress
from service.forums.profile import LoginLayout, PostLayout, Profile
from service.forums.refusals import MAX_DETAIL, diagnose, notice, stated_refusal
from service.forums.visit import Visit

_PASSING = (ForumFault.UNREACHABLE, ForumFault.SERVER, ForumFault.FLOOD)


class ForumSession:
    def __init__(self, visit: Visit, profile: Profile, address: ThreadAddress, zone: BoardZone) -> None:
        self.client = visit.client
        self.profile = profile
        self._visit = visit
        self._address = address
        self._zone = zone
        self._layout = profile.login if address.login and address.password else None

    @property
    def has_account(self) -> bool:
        return self._layout is not None

    def reading_as(self, layout: PostLayout) -> "ForumSession":
        """The same session, for pages that draw their messages in another way."""
        profile = self.profile.model_copy(update={"post": layout})
        return ForumSession(self._visit, profile, self._address, self._zone)

    def zone_of(self, page: ForumPage) -> tzinfo:
        return self._zone.given(dom.pick(page.frame, self.profile.zone))

    def read(self, reply: HttpReply) -> ForumPage:
        return read_page(reply, self.profile, self._zone)

    def open(self, url: str) -> ForumPage:
        return self.read(self.client.get(url))

    def thread(self, url: str, *, as_member: bool = False) -> ForumPage:
        """A page with posts. If the login fails, a public thread is still read, as a guest."""
        page = self.open(url)
        if self._layout and not page.has(self._layout.signed_in) and _may_help_to_sign_in(page):
            try:
                page = self._sign_in(self._layout, page, url)
            except ForumError as error:
                if as_member or not page.is_thread or error.fault in _PASSING:
                    raise
        if not page.is_thread:
            raise diagnose(page)
        return page

    def member_page(self, url: str) -> ForumPage:
        """Any page, as the account sees it."""
        if self._layout is None:
            raise ForumError(ForumFault.LOGIN_NEEDED)
        page = self.open(url)
        if page.has(self._layout.signed_in):
            return page
        if page.reply.status >= 500 or not (page.has(self.profile.detect) or page.has(self._layout.form)):
            raise diagnose(page)  # A shield or an outage, where a password is of no use.
        return self._sign_in(self._layout, page, url)

    def _sign_in(self, layout: LoginLayout, page: ForumPage, url: str) -> ForumPage:
        self._visit.require_login_allowed()
        try:
            return self._try_password(layout, page, url)
        except ForumError as error:
            if error.fault not in _PASSING:
                self._visit.note_failed_login(error)
            raise

    def _try_password(self, layout: LoginLayout, page: ForumPage, url: str) -> ForumPage:
        if not page.has(layout.form) and (address := form_address(page, layout)):
            page = self.open(address)
        if not page.has(layout.form):
            raise diagnose(page)
        typed = {layout.username: self._address.login or "", layout.password: self._address.password or ""}
        try:
            answer = self.read(submit(self.client, page, layout, typed))
        except ForumError as error:
            if error.fault == ForumFault.UNCLEAR_WRITE:
                raise ForumError(ForumFault.SERVER, error.detail, error.retry_after) from None
            raise
        # Some boards answer with a bare "you will be redirected", so only the thread's page tells.
        page = self.open(url)
        if page.has(layout.signed_in):
            return page
        stated = stated_refusal(answer)
        if stated and stated.fault in (ForumFault.CAPTCHA, ForumFault.REFUSED):
            raise stated
        if stated is None and answer.has(layout.signed_in):
            raise diagnose(page)
        raise ForumError(ForumFault.PASSWORD, notice(answer)[:MAX_DETAIL])


def _may_help_to_sign_in(page: ForumPage) -> bool:
    """Not on a shield's page, nor in an outage. A private thread may well pose as a missing one."""
    if page.is_thread:
        return True
    fault = diagnose(page).fault
    if fault == ForumFault.NO_THREAD:
        return page.has(page.profile.detect)
    return fault in (ForumFault.LOGIN_NEEDED, ForumFault.REFUSED)
