# The mybb.ru hosting (also rusff.me, rolka.me and others). It descends from PunBB, and is not MyBB.
# A live thread is read through the API; `post` serves saved pages, and posts beyond the API's reach.
title: mybb.ru
detect: div#pun_wrap, div#pun-main, div.punbb[id^=pun], div.post[data-posted]
api: mybb
notices: '#pun-message .info, #pun-main > .info, #pun-redirect .container, #posterror'

post:
  each: div.post[id^=p]
  body: .post-content
  id: {attribute: id, pattern: '^p(\d+)$'}
  author: {css: .pa-author, without: .acchide}
  author_id:
    - {attribute: data-user-id}
    - {css: 'a[href*="profile.php?id="]', attribute: href, pattern: 'id=(\d+)'}
  guest_id: '1'
  time:
    - {attribute: data-posted}
    - a.permalink
  address: viewtopic.php?pid={id}#p{id}
  edit_notice: .lastedit
  edit_time: {css: .lastedit, pattern: '\(([^()]*)\)$'}

body:
  drop: .post-sig, .quote-box > cite, .spoiler-box > div:first-child, .code-box .legend
  rename:
    code: .code-box
    # A spoiler is drawn as a quote, but its words are the author's.
    div: .spoiler-box, .spoiler-box > blockquote, .hide-box, .hide-box > blockquote

pager:
  box: .pagelink
  current: strong

dialect: bbcode

login:
  form: form:has(input[name=req_username]):has(input[name=req_password])
  address: login.php
  username: req_username
  password: req_password
  button: '[name=login]'
  signed_in: '#navlogout, a[href*="login.php?action=out"]'
  demanded: '#pun-login'

# The forms for posts and messages have fields that an anti-bot script fills. We do not imitate it.
bars_robots: true
