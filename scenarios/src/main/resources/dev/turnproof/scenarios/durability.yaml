# yaml-language-server: $schema=story.schema.json
version: 1
family: durability
title: After a restart the session opens again with everything in it
model:
  Will it rain?: [{lookup: forecast}, {say: It will.}]
  And tomorrow?: [{lookup: outlook}, {say: It will not.}]
steps:
  - send: Will it rain?
  - send: And tomorrow?
  - restart
  - send: When?
  - toolRuns: {forecast: 1, outlook: 1}
---
version: 1
family: durability
title: A question is answered after a deployment, and the lookup before it is not repeated
model:
  Book a train.: [{lookup: timetable}, {ask: Morning or evening?}, {say: Booked.}]
steps:
  - {send: Book a train., outcome: waiting}
  - restart
  - {answer: Morning., reply: Booked.}
  - toolRuns: {timetable: 1}
---
version: 1
family: durability
title: A denial that comes after a restart is honoured
model:
  Pay the invoice.: {transfer: invoice}
steps:
  - {send: Pay the invoice., outcome: waiting}
  - restart
  - deny:
    outcome: any
  - toolRuns: {invoice: 0}
---
version: 1
family: durability
title: A cancelled turn is still cancelled after a restart
model:
  Write an essay.: {hold: thinking, thenSay: Too late.}
steps:
  - {start: Write an essay., until: thinking}
  - cancel
  - release: thinking
  - {finish: Write an essay., outcome: cancelled}
  - restart
  - send: Never mind.
---
version: 1
family: durability
title: A failure is still a failure after a restart
model:
  Summarise this.: {fail: permission}
steps:
  - send: Hello.
  - {send: Summarise this., outcome: failed}
  - restart
  - outcomes: [completed, failed]
---
version: 1
family: durability
title: A transfer that waits for approval outlives a kill
model:
  Pay the rent.: [{transfer: rent}, {say: Paid.}]
steps:
  - {send: Pay the rent., outcome: waiting}
  - kill
  - toolRuns: {rent: 0}
  - approve:
    reply: Paid.
  - toolRuns: {rent: 1}
