# phpBB 3.0 to 3.3: prosilver, subsilver2 and the themes made from them.
title: phpBB 3
detect: >-
  body#phpbb, div.post dl.postprofile, div[id^=post_content] > .content, table.tablebg b.postauthor,
  div#wrapcentre, div.post[id^=p] .postbody .content
tidy:
  - ['(?<=[?&])(?:view|sk|sd|st|hilit)=[^&#]*&?', '']
  # With both a topic and a post named, deleting the post would kill the address.
  - ['(viewtopic\.php\?)(?:.*&)?(t=\d+).*', '\1\2']
home:
  - {css: 'link[rel=canonical]', attribute: href}
  - {css: 'h2 a[href*="viewtopic.php"], a.titles', attribute: href}
zone:
  - {css: '#nav-footer .rightside [title]', attribute: title, pattern: '^([A-Za-z_]+/[\w/+-]+)$'}
  - {css: '.rightside, p.datetime', pattern: '(UTC.*)'}
notices: '#message p, .error, table.tablebg p.gen'

post:
  each: >-
    div.post, table.tablebg:has(b.postauthor),
    div[id^=p]:not([id^=pa], [id^=ph], [id^=po], [id^=pr]):has([id^=post_content])
  body: .postbody .content, div.content, td > div.postbody
  id:
    - {attribute: id, pattern: '^p(\d+)$'}
    - {css: '[id^=post_content]', attribute: id, pattern: '^post_content(\d+)$'}
    - {css: 'a[name^=p]', attribute: name, pattern: '^p(\d+)$'}
  author:
    - .author .username, .author .username-coloured
    - .postprofile .username, .postprofile .username-coloured
    - .author strong, b.postauthor
    - .username, .username-coloured
    - .postprofile dt
  author_id:
    - css: '.author a[href*=viewprofile], .postprofile dt a[href*=viewprofile]'
      attribute: href
      pattern: '[?&]u=(\d+)'
    - {css: '.postprofile a[href*="author_id="]', attribute: href, pattern: 'author_id=(\d+)'}
    - css: '.author strong a'
      attribute: href
      pattern: '(?:member|membre|-u)(\d+)(?:/|\.html)'
    - css: 'a.username, a.username-coloured, .gensmall > a[href*=viewprofile]:has(img)'
      attribute: href
      pattern: '[?&]u=(\d+)'
  member: .profile-joined, .profile-posts, .postprofile dd strong, span.postdetails b
  time:
    - {css: '.author time', attribute: datetime}
    - {css: .author, without: 'strong, .username, .username-coloured, .sr-only, .imageset'}
    - {css: 'td.gensmall > div:has(a[href*="#p"]), .timepost', without: 'a, b, strong'}
    - {css: 'time', attribute: datetime}
  link:
    - {css: '.author a[href*="#p"], h3 a[href*="#p"]', attribute: href, pattern: '^([^#]*[?&]p=\d+.*)'}
  address: viewtopic.php?p={id}#p{id}
  withheld: div.post.deleted, .post-notice.deleted, .post-notice.unapproved, span.postapprove
  edit_notice: >-
    .postbody > .notice, [id^=post_content] > .notice,
    div.postbody ~ span.gensmall:not(.error), div.postbody ~ table td.row3 > span.gensmall
  edit_time:
    - {css: '.notice time', attribute: datetime}
    - {css: '.notice, div.postbody ~ span.gensmall', without: 'a, em, .username, .username-coloured'}

body:
  drop: cite, summary, .quotetitle, .codetitle, .codebox > p, .codebox > dt, .inline-attachment, .spoiler-title
  rename:
    blockquote: .quotecontent
    code: .codebox, .codecontent

pager:
  box: .pagination, td.gensmall:has(a[onclick*=jumpto])
  current: li.active, strong

dialect: bbcode

login:
  form: form[action*="mode=login"]:has(input[name=password]), form#login
  link: {css: 'a[href*="ucp.php?mode=login"]', attribute: href}
  address: ucp.php?mode=login
  username: username
  password: password
  button: '[name=login]'
  pause: 1.1  # A form sent in the second in which it was issued is refused.
  signed_in: a[href*="mode=logout"]
  demanded: form#login, form[action*="mode=login"] table.tablebg input[name=password]

reply:
  form: form#postform, form[name=postform]
  link: {css: 'a[href*="posting.php?mode=reply"]', attribute: href}
  message: {css: 'textarea[name=message]', attribute: name}
  button: '[name=post]'
  tick: [disable_smilies]
  # With the first, a post by anyone else makes the board ask again; with the second, 3.0 drops a quick post.
  omit: topic_cur_post_id|lastclick
  pause: 1.1
  flood_seconds: 15

messages:
  root: {link: {css: 'a[href*="mode=logout"]', attribute: href}, before: ucp.php}
  profile: memberlist.php?mode=viewprofile&u={id}
  search:
    address: memberlist.php?mode=viewprofile&un={name}
    id:
      - {css: 'form#viewprofile a[href*="author_id="]', attribute: href, pattern: 'author_id=(\d+)'}
      - {css: 'form#viewprofile a[href*="mode=compose"]', attribute: href, pattern: '[?&]u=(\d+)'}
    name: form#viewprofile dl.profile-details > dd > span, form#viewprofile dl.left-box.details > dd > span
  # `release` lets in the messages that were held back while the inbox was full.
  inbox: ucp.php?i=pm&folder=inbox&release=1
  # A message moves from the first to the second when its recipient comes, so this order cannot miss it.
  sent: ['ucp.php?i=pm&folder=outbox', 'ucp.php?i=pm&folder=sentbox']
  listing: form#viewfolder
  next: {css: '.pagination a[rel=next]', attribute: href}
  row:
    each: 'form#viewfolder li:has(input[name="marked_msg_id[]"])'
    id: {css: 'input[name="marked_msg_id[]"]', attribute: value}
    link: {css: 'a.topictitle[href*="mode=view"]', attribute: href}
    subject: a.topictitle
    members: a[href*=viewprofile]
    time: {css: .list-inner, without: a, pattern: '»(.*)'}
  stored: {css: 'form#viewfolder .inner > p', pattern: '(\d+)%'}
  held: form#viewfolder .notice a[href*="release=1"]
  message:
    each: div.post[id^=post-]
    id: {attribute: id, pattern: '^post-(\d+)$'}
    # The recipients are named there too, after the sender.
    author: .postprofile dt .username, .postprofile dt .username-coloured
    author_id: {css: '.postprofile dt a[href*=viewprofile]', attribute: href, pattern: '[?&]u=(\d+)'}
    time: {css: .postbody > .author, without: 'strong, a, .username, .username-coloured'}
  compose:
    form: form#postform:has(textarea[name=message])
    blank: ucp.php?i=pm&mode=compose
    address: ucp.php?i=pm&mode=compose&u={id}
    recipient: 'input[name="address_list[u][{id}]"]'
    subject: subject
    message: message
    button: '[name=post]'
    tick: [disable_smilies]
    omit: lastclick|group_list\[\]
    pause: 1.1
  delete:
    form: form#viewfolder
    mark: marked_msg_id[{index}]
    set: {mark_option: delete_marked}
    button: '[name=submit_mark]'
    confirmation: {form: 'form#confirm', button: '[name=confirm]'}
