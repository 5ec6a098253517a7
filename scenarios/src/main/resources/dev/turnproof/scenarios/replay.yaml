# yaml-language-server: $schema=story.schema.json
version: 1
family: replay
title: A user interface built from events shows what the session has stored
model:
  Will it rain?: [{say: "Checking. ", lookup: forecast}, {say: It will.}]
steps:
  - send: Will it rain?
  - receive: all
  - shows:
      - completed: Checking. It will.
  - outcomes: [completed]
---
# The network drops after event 5. Replay brings 6 to 8 while the live stream brings 7 to 10. Then the agent asks a
# question, and the answer goes on in a new run whose numbers start again at 1.
version: 1
family: replay
title: A dropped connection, a replay that overlaps the live stream, a question and a new run
model:
  My knee hurts.:
    - {say: ["Let me ", "look. "], lookup: [knee, history]}
    - {say: "I found two causes. ", hold: before the question, ask: Since when?}
    - {say: Rest it for a week.}
steps:
  - {start: My knee hurts., until: before the question}
  - receive: 1-5
  - receive: 6-8
  - receive: 7-10
  - release: before the question
  - {finish: My knee hurts., outcome: waiting}
  - receive: rest
  - shows:
      - waiting: "Let me look. I found two causes. "
  - {answer: Since Monday., reply: Rest it for a week.}
  - receive: rest
  - shows:
      - completed: Let me look. I found two causes. Rest it for a week.
  - receive: all
  - toolRuns: {knee: 1, history: 1}
---
version: 1
family: replay
title: Reloading the page replays a turn without approving or paying again
model:
  Pay the rent.: [{transfer: rent}, {say: Paid.}]
steps:
  - {send: Pay the rent., outcome: waiting}
  - receive: all
  - toolRuns: {rent: 0}
  - approve
  - receive: all
  - receive: all
  - shows:
      - completed: Paid.
  - toolRuns: {rent: 1}
  - modelCalls: {Pay the rent.: 2}
---
version: 1
family: replay
title: An empty page is not an ending
model:
  Think it over.: {say: "Well, ", hold: thinking, thenSay: yes.}
steps:
  - {start: Think it over., until: thinking}
  - receive: rest
  - receive: rest
  - release: thinking
  - finish: Think it over.
  - receive: rest
  - shows:
      - completed: Well, yes.
---
version: 1
family: replay
title: A reader who was away for two turns catches up from its cursor
model:
  One.: {say: First.}
  Two.: {say: Second.}
  Three.: {say: Third.}
steps:
  - send: One.
  - receive: all
  - send: Two.
  - send: Three.
  - receive: rest
  - shows:
      - completed: First.
      - completed: Second.
      - completed: Third.
---
version: 1
family: replay
title: A reader reconnects to another instance in mid-turn
model:
  Tell a story.: {say: "Once ", hold: mid-reply, thenSay: upon a time.}
steps:
  - {start: Tell a story., until: mid-reply}
  - receive: all
  - release: mid-reply
  - finish: Tell a story.
  - {receive: rest, via: second}
  - shows:
      - completed: Once upon a time.
---
version: 1
family: replay
title: A reader learns from the events that the turn was stopped
model:
  Book a hotel.: {hold: thinking, thenSay: Too late.}
steps:
  - {start: Book a hotel., until: thinking}
  - receive: all
  - cancel
  - release: thinking
  - {finish: Book a hotel., outcome: cancelled}
  - receive: rest
  - shows:
      - cancelled:
---
version: 1
family: replay
title: A failed turn and the one after it stay apart in the events
model:
  Hello?: {fail: authentication}
  Hello again.: {say: Hi.}
steps:
  - {send: Hello?, outcome: failed}
  - send: Hello again.
  - receive: all
  - shows:
      - failed: ""
      - completed: Hi.
