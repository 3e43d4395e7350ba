# vBulletin 3 lays a post out as a table, and vBulletin 4 as a list item.
title: vBulletin 3, 4
detect: >-
  meta[name=generator][content^=vBulletin], html#vbulletin_html, div[id^=post_message_],
  input[name=vb_login_username]
tidy:
  - ['(?:showpost|printthread)\.php', 'showthread.php']
  - ['(?<=[?&])(?:mode|highlight|goto|postcount|pp)=[^&#]*&?', '']
home:
  - {css: 'link[rel=canonical]', attribute: href}
  - {css: 'a[href*="goto=nextnewest"]', attribute: href, pattern: '^(.*)&goto='}
zone: {css: '#footer_time, div.smallfont:has(> span.time)', pattern: '((?:GMT|UTC|WEZ)(?: ?[+-][\d.:]*\d)?)'}
notices: >-
  .standard_error, .errorblock, .blockrow.error, td.panelsurround > div.panel:not(:has(textarea)), td.alt1 > ol

post:
  each: table[id^=post], li[id^=post_]
  body: div[id^=post_message_] > blockquote.postcontent, div[id^=post_message_]:not(:has(> blockquote.postcontent))
  id: {attribute: id, pattern: '^post_?(\d+)$'}
  author:
    - a.bigusername, a.username
    - .username
    - div[id^=postmenu_]
  author_id:
    css: a.bigusername, a.username
    attribute: href
    pattern: '(?:[?&]u=|member\.php[?/]|memb\w+/|-u)(\d+)'
  member: .bigusername, .username:not(.guest)
  time:
    - .postdate .date, .posthead .date
    - {css: 'div.normal:has(> a[name^=post]), td.thead:has(> a[name^=post])', without: 'a, div[style*=float]'}
    - .postdate
  link:
    - {css: 'a.postcounter', attribute: href}
  address: showthread.php?p={id}#post{id}
  withheld: >-
    li.postbitdeleted, .posthead .moderated, h2.title .moderated, .postrow > .moderated,
    img.inlineimg[src*="misc/trashcan"], img.inlineimg[src*="misc/moderated"]
  edit_notice: .lastedited, td[id^=td_post_] > div.smallfont:has(> em)
  edit_time:
    css: .lastedited, td[id^=td_post_] > div.smallfont > em
    pattern: '(?:;|\(|^[^;(]*$)(.*)'

body:
  drop: .bbcode_postedby, .bbcode_description, div[style*=margin] > div.smallfont
  rename:
    blockquote: .bbcode_quote, table:has(> tbody > tr > td.alt2), div.quote, table.quote
    code: .bbcode_code, pre.alt2, div.alt2:has(> code)

pager:
  box: .pagenav, .pagination
  current: span.selected, td.alt2 strong
  last: >-
    span.first_last:last-child > a, span.prev_next + span.first_last > a,
    td.alt1:has(> a[rel=next]) + td.alt1 > a

dialect: bbcode

login:
  form: form:has(input[name=vb_login_password])
  username: vb_login_username
  password: vb_login_password
  tick: [cookieuser]
  signed_in: a[href*="do=logout"]
  demanded: .standard_error [name=vb_login_password], td.panelsurround [name=vb_login_password]

reply:
  # The quick reply on the thread's page depends on scripts.
  form: form[action*="do=postreply"]:has([name=title])
  link: {css: 'a[href*="newreply.php"][href*="noquote=1"]', attribute: href}
  message: {css: 'textarea[name^=message]', attribute: name, pattern: '^(message)'}
  button: '[name=sbutton]'
  tick: [disablesmilies]
  set: {wysiwyg: '0'}

messages:
  root: {link: {css: 'a[href*="do=logout"]', attribute: href}, before: login.php}
  profile: member.php?u={id}
  search:
    address: member.php?username={name}
    id: {css: 'a[href*="do=finduser"]', attribute: href, pattern: '[?&]u(?:serid)?=(\d+)'}
    name: '#userinfo .member_username, #username_box h1'
  inbox: private.php?folderid=0
  sent: ['private.php?folderid=-1']
  listing: form[action*="do=managepm"], ol.pmlist
  next: {css: 'a[rel=next]', attribute: href}
  row:
    each: li.pmbit, td[id^=m]:has(a[href*="do=showpm"])
    id: {css: 'a[href*="do=showpm"]', attribute: href, pattern: 'pmid=(\d+)'}
    link: {css: 'a[href*="do=showpm"]', attribute: href}
    subject: a[href*="do=showpm"]
    members: a.username[href], span[onclick*=member]
  stored: {css: 'fieldset, .pmstats, #pmstats, .blockrow:not(.pmbit)', pattern: '(?i)(?:have|сохранено:?) (\d+) (?:messages stored|сообщени)'}
  capacity: {css: 'fieldset, .pmstats, #pmstats, .blockrow:not(.pmbit)', pattern: '(?i)(?:total|из) (\d+) (?:allowed|разреш|возмож)'}
  message:
    id: {attribute: id, pattern: '^(post)'}  # A message is drawn as a post with no number.
    time:
      - .postdate .date, .posthead .date
      - {css: td.thead, without: 'a, div[style*=float]'}
  compose:
    form: form[action*="do=insertpm"]:has([name=recipients])
    blank: private.php?do=newpm
    address: private.php?do=newpm&u={id}
    recipient: 'textarea[name=recipients]:not(:empty), input[name=recipients]:not([value=""])'
    subject: title
    message: message
    button: '[name=sbutton]'
    tick: [savecopy, disablesmilies]
    set: {wysiwyg: '0'}
