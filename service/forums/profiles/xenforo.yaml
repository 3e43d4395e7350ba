title: XenForo 2
detect: html#XF, article.message .bbWrapper
api: xenforo
tidy:
  - ['(threads/[^/?&#]*\d+/).*', '\1']
home: {css: 'link[rel=canonical]', attribute: href}
notices: >-
  .p-body-pageContent > .blockMessage, .blockMessage--error, .blockStatus-message--locked

post:
  each: .message[data-content^=post-], .message[id^=js-post-]
  body: .message-body .bbWrapper, .bbWrapper
  id:
    - {attribute: data-content, pattern: '^post-(\d+)$'}
    - {attribute: id, pattern: '^js-post-(\d+)$'}
  author:
    - {attribute: data-author}
    - .message-name
  author_id:
    - css: .message-name [data-user-id], .message-user [data-user-id], .message-articleUserName [data-user-id]
      attribute: data-user-id
    - {css: '.message-avatar [class*=avatar-u]', attribute: class, pattern: 'avatar-u(\d+)'}
  guest_id: '0'
  time:
    - {css: '.message-attribution time, .message-date time', attribute: datetime}
    - {css: 'header time', attribute: datetime}
  link:
    - {css: '.message-attribution a[href*="post-"]', attribute: href}
  address: '#post-{id}'
  withheld: .message--deleted, .messageNotice--deleted, .messageNotice--moderated
  edit_notice: .message-lastEdit
  edit_time: {css: '.message-lastEdit time', attribute: datetime}

body:
  merge_mark: .doublePost
  drop: >-
    .bbCodeBlock-title, .bbCodeBlock-expandLink, .bbCodeSpoiler-button, .bbCodeBlock--unfurl, noscript, iframe
  rename:
    blockquote: .bbCodeBlock--quote
    code: .bbCodeBlock--code

pager:
  box: .pageNav
  current: .pageNav-page--current

dialect: xenforo

login:
  form: form[action*="login/login"]
  link: {css: 'a[href$="login/"], a[href$="/login"]', attribute: href}
  username: login
  password: password
  signed_in: html[data-logged-in=true]
  demanded: html[data-template=login]

reply:
  form: form[action*="add-reply"]
  link: {css: 'a[href$="/reply"]', attribute: href}
  # The editor's plain twin, inside <noscript>.
  message: {css: '[name=message]', attribute: name}
  omit: message_html

# Version 2.3 calls conversations direct messages, and redirects the old addresses.
messages:
  conversations: true
  root: {link: {css: 'a[href$="account/"]', attribute: href}, before: account/}
  profile: members/{id}/
  search:
    address: members/?username={name}
    id: {css: '.memberHeader-name [data-user-id]', attribute: data-user-id}
    name: .memberHeader-name .username
  name_pages: ['members/{id}/', 'members/{id}/tooltip']  # A member may hide the first.
  name: '.username[data-user-id="{id}"]'
  inbox: conversations/
  sent: [conversations/]
  listing: html[data-template=conversation_list], .structItem--conversation
  next: {css: a.pageNav-jump--next, attribute: href}
  row:
    each: .structItem--conversation
    id: {css: 'a.structItem-title, .structItem-title a', attribute: href, pattern: '(\d+)/(?:unread)?$'}
    link:
      - {css: '.structItem-cell--latest > a', attribute: href}
      - {css: 'a.structItem-title, .structItem-title a', attribute: href}
    subject: .structItem-title
    members: '.structItem-parts [data-user-id], .structItem-cell--latest [data-user-id]'
    time: {css: '.structItem-cell--latest time', attribute: datetime}
    replies: .structItem-cell--meta dd
  message:
    each: .message--conversationMessage
    id: {css: '[id^=convMessage-]', attribute: id, pattern: '(\d+)$'}
  compose:
    form: form:has([name=recipients]):has([name=title])
    blank: conversations/add
    recipient: '[name=recipients]'
    recipient_name: recipients
    subject: title
    message: message
    omit: message_html|open_invite
