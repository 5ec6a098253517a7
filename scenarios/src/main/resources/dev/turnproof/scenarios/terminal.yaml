# yaml-language-server: $schema=story.schema.json
version: 1
family: terminal
title: A denied approval and a failed model each leave an honest result
model:
  Wire the money.: {transfer: savings}
  Try again.: {fail: authentication}
steps:
  - {send: Wire the money., outcome: waiting}
  - deny:
    outcome: any
  - {send: Try again., outcome: failed}
  - toolRuns: {savings: 0}
---
version: 1
family: terminal
title: The provider refuses the request, and the next turn works
model:
  Hello?: {fail: request}
  Hello again.: {say: Hi.}
steps:
  - {send: Hello?, outcome: failed}
  - {send: Hello again., reply: Hi.}
---
version: 1
family: terminal
title: The model fails after a tool has done its work
model:
  Order a book.: [{lookup: book}, {fail: permission}]
steps:
  - {send: Order a book., outcome: failed}
  - send: Did it work?
  - toolRuns: {book: 1}
---
version: 1
family: terminal
title: A reply runs into the token limit
model:
  List every river.: {say: "Amazon, Nile, Yan", cutOff: length}
steps:
  - {send: List every river., outcome: unsuccessful}
---
version: 1
family: terminal
title: The connection to the provider drops in mid-reply
model:
  Tell a story.: {say: "Once upon ", fail: transport}
steps:
  - {send: Tell a story., outcome: unsuccessful}
  - send: Never mind.
---
version: 1
family: terminal
title: One of two tools fails, and the session goes on
model:
  Compare the shops.:
    - {lookup: [north, south], toolFails: south}
    - {say: Only north answered.}
steps:
  - {send: Compare the shops., outcome: any}
  - send: Thanks.
  - toolRuns: {south: 1}
---
version: 1
family: terminal
title: Approving one transfer does not approve the next
model:
  Pay both.: [{transfer: rent}, {transfer: yacht}]
steps:
  - {send: Pay both., outcome: waiting}
  - approve:
    outcome: waiting
  - deny:
    outcome: any
  - toolRuns: {rent: 1, yacht: 0}
---
version: 1
family: terminal
title: A turn asks twice before it finishes
model:
  Book a table.: [{ask: Which day?}, {ask: For how many?}, {say: Booked.}]
steps:
  - {send: Book a table., outcome: waiting}
  - {answer: Friday., outcome: waiting}
  - {answer: Four., reply: Booked.}
  - modelCalls: {Book a table.: 3}
---
version: 1
family: terminal
title: Stop is pressed during the first of two lookups
model:
  Search everywhere.: [{lookup: here, holdTool: searching}, {lookup: there}]
steps:
  - {start: Search everywhere., until: searching}
  - cancel
  - release: searching
  - {finish: Search everywhere., outcome: cancelled}
  - send: Something else.
  - toolRuns: {there: 0}
---
version: 1
family: terminal
title: Stop is pressed twice while a question is open, and an answer follows
model:
  Book a flight.: {ask: Where to?}
steps:
  - {send: Book a flight., outcome: waiting}
  - cancel
  - cancel
  - {answer: Rome., outcome: any}
  - send: Never mind.
