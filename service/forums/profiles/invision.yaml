title: Invision Community 4
detect: body.ipsApp, article.ipsComment
tidy:
  - ['(topic/\d+[^/?&#]*/).*', '\1']
home: {css: 'link[rel=canonical]', attribute: href}
notices: >-
  #elErrorMessage, .ipsMessage_error, [data-role=replyArea] .ipsType_warning

post:
  each: article[id^=elComment_]
  body: '[data-role=commentContent]'
  id: {attribute: id, pattern: '^elComment_(\d+)$'}
  author:
    - {css: aside .cAuthorPane_author strong, without: 'button, .ipsBadge'}
    - .cAuthorPane_author a
    - {css: .cAuthorPane_author, without: .ipsRepBadge}
  author_id:
    - {css: '[data-quotedata]', attribute: data-quotedata, pattern: '"userid":"?(\d+)'}
    - {css: '.cAuthorPane_author a', attribute: href, pattern: 'profile/(\d+)'}
  guest_id: '0'
  time:
    - {css: '.ipsComment_meta time', attribute: datetime}
    - {css: '[data-quotedata]', attribute: data-quotedata, pattern: '"timestamp":"?(\d+)'}
  link: {css: 'a[href*="do=findComment"]', attribute: href}
  address: '#comment-{id}'
  withheld: article.ipsModerated
  edit_notice: '[data-excludequote], [data-role=commentContent] > span.ipsType_reset:has(time)'
  edit_time:
    css: '[data-excludequote] time, [data-role=commentContent] > span.ipsType_reset time'
    attribute: datetime

body:
  drop: .ipsQuote_citation, .ipsSpoiler_header, iframe
  rename:
    blockquote: .ipsQuote
    code: .ipsCode

pager:
  box: ul.ipsPagination:not(.ipsPagination_mini)
  current: .ipsPagination_active
  last: .ipsPagination_last a

dialect: html
paste_dialect: plain

login:
  form: form:has(input[name=auth]):has(input[name=password])
  link: {css: 'a#elUserSignIn, a[href$="login/"]', attribute: href}
  username: auth
  password: password
  button: '[name=_processLogin][value=usernamepassword]'
  signed_in: a#elUserLink, a[href*="logout/"]
  demanded: body[data-pagecontroller=login]

reply:
  form: '[data-role=replyArea] form:has(textarea[data-role=contentEditor])'
  message: {css: 'textarea[data-role=contentEditor]', attribute: name}
  omit: .*_noscript  # If this twin of the editor is sent at all, it wins.

messages:
  conversations: true
  root: {link: {css: 'a[href*="logout/"]', attribute: href}, before: logout/}
  profile: profile/{id}-member/
  inbox: messenger/
  sent: [messenger/]
  listing: body[data-pagemodule=messaging] [data-role=messageList], li.cMessage
  next: {css: '.ipsPagination_next:not(.ipsPagination_inactive) a', attribute: href}
  # The list names the members of a conversation without their ids.
  row:
    each: li.cMessage[data-messageid]
    id: {attribute: data-messageid}
    link: {css: 'a.cMessageTitle, a[data-role=messageURL]', attribute: href}
    subject: .cMessageTitle
    time: {css: time, attribute: datetime}
    replies: .ipsCommentCount
  stored: {css: '[data-role=quotaValue]', pattern: '(\d+)'}
  compose:
    form: form:has([name=messenger_to])
    blank: messenger/compose/
    address: messenger/compose/?to={id}
    recipient: 'textarea[name=messenger_to]:not(:empty), input[name=messenger_to][value]:not([value=""])'
    subject: messenger_title
    message: messenger_content
    omit: .*_noscript
