version: 1
family: history
title: A prompt is no template
steps:
  - send: "Dear {{name}}, today is {{current_date}}."
  - history:
      - user: "Dear {{name}}, today is {{current_date}}."
      - assistant: "re: Dear {{name}}, today is {{current_date}}."
