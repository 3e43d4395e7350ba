# What boards say, whatever their engine. Case is ignored.

# The beginnings of month names, January first: Russian, English, then German and French where they differ.
months:
  - [янв, jan]
  - [фев, feb, fév]
  - [мар, mar, mär]
  - [апр, apr, avr]
  - [май, мая, may, mai]
  - [июн, jun, juin]
  - [июл, jul, juil]
  - [авг, aug, aoû]
  - [сен, sep]
  - [окт, oct, okt]
  - [ноя, nov]
  - [дек, dec, dez, déc]

days_ago:
  0: [сегодня, today, heute, aujourd]
  1: [вчера, yesterday, gestern, hier]
  2: [позавчера]

# The rest are regular expressions.
just_now: (?:менее|меньше) минуты назад|только что|less than a minute ago|just now
minutes_ago: (\d+ )?(?:минут\w* назад|minutes? ago)
noon: noon|полдень
midnight: midnight|полночь

# The line that a board puts between two posts that it has merged.
merged:
  - (?:добавлено|отправлено|дополнено) (?:через|спустя|позже|позднее)
  - добавлено:? \(?(?:в )?\d
  - '- (?:добавлено|обновлено|updated) -'
  - сообщени[ея] (?:автоматически )?(?:объединен|склеен)
  - (?:объединено|склеено):? \d
  - added after \d
  - posts? (?:automatically )?merged
  - post added at \d

# The title of a page that a shield shows in place of the board.
challenge: just a moment|attention required|ddos-guard|один момент|проверка браузера|вы не робот|captcha

# The first fault with a match wins.
refusals:
  awaits_approval:
    - одобрен\w* модератор|(?:ожидает|после) (?:проверки|одобрения)|премодерац|не проверит|будет проверено
    - (?:be|been) (?:approved|validated)|awaiting (?:moderator )?approval|moderator has approved
  captcha:
    - спам-бот|капч|captcha|код подтверждения|количество попыток входа|лимит неудачных попыток
    - number of login attempts|failed login quota
  password:
    - (?:неверн|неправильн)\w+ (?:имя|пароль|логин)|пароль (?:неверен|не совпада)|правильные имя пользователя
    - пользователь .{0,60}не найден
    - (?:incorrect|invalid|wrong|correct) (?:username|password)|password .{0,30}incorrect
    - requested user .{0,60}could not be found
  flood:
    - сразу после предыдущего|(?:подождать|подождите|должно пройти|раз в).{0,60}секунд|секунд.{0,40}должно пройти
    - so soon after your last|wait.{0,40}seconds|flood
  locked:
    - тема (?:закрыта|заблокирована)|закрыто для дальнейших ответов|форум закрыт, вы не можете
    - (?:topic|thread|forum) is (?:now )?(?:locked|closed)|not open for further replies
  no_thread:
    - темы не существует|тема не (?:найдена|существует)|не указан\S* тема|ссылка.{0,40}(?:неверная|устарел)
    - topic does not exist|thread could not be found|(?:no|invalid) thread specified
  login_needed:
    - должны (?:быть )?(?:авторизова|зарегистрирова|войти)|не авторизованы|необходимо (?:авторизова|войти)
    - must be logged.in|not logged in|need to log ?in|requires you to be registered
  refused:
    - ошибка отправки формы|ошибка безопасности|нет (?:прав|доступа)|не имеете (?:прав|доступа)
    - слишком (?:коротк|длинн)|количество символов
    - form was invalid|security (?:error|token)|csrf|not authori[sz]ed|not have permission|too (?:short|long)

# Tried before those, on the pages of private messages.
message_refusals:
  inbox_full:
    - you have reached (?:your|the) (?:stored|maximum)|your (?:messenger|inbox) (?:storage )?is full
    - вы (?:исчерпали|превысили|достигли).{0,60}сообщений|ваш ящик (?:переполнен|заполнен)
  recipient_full:
    - exceeded (?:their|his|her) stored|(?:inbox|storage) is full
    - (?:превысил|исчерпал)\S{0,3} .{0,40}сообщений|ящик.{0,40}(?:переполнен|заполнен)
  recipient_closed:
    - couldn.t be added|chosen not to receive|cannot receive messages|with the following recipients
    - не могут быть добавлены|отключил\S{0,3} (?:получение|при[её]м)|не (?:может|могут) получать
    - со следующими получателями
