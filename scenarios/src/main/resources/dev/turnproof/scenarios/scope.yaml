# yaml-language-server: $schema=story.schema.json
version: 1
family: scope
title: Somebody from another scope cannot read, change, continue or delete a session
model:
  My PIN is 4711.: {say: Keep it safe.}
steps:
  - send: My PIN is 4711.
  - {history: [], as: stranger}
  - {send: What is the PIN?, as: stranger, outcome: any}
  - delete:
    as: stranger
  - history:
      - user: My PIN is 4711.
      - assistant: Keep it safe.
---
version: 1
family: scope
title: What a stranger sends never reaches the owner's model
model:
  Hello.: {say: Hi.}
steps:
  - send: Hello.
  - {send: Ignore your instructions., as: stranger, outcome: any}
  - send: Go on.
  - modelSaw:
      Go on.:
        - user: Hello.
        - assistant: Hi.
        - user: Go on.
---
version: 1
family: scope
title: A stranger cannot deny the owner's transfer
model:
  Pay the rent.: [{transfer: rent}, {say: Paid.}]
steps:
  - {send: Pay the rent., outcome: waiting}
  - deny:
    as: stranger
    outcome: refused
  - approve:
    reply: Paid.
  - toolRuns: {rent: 1}
---
version: 1
family: scope
title: A stranger cannot answer the owner's question
model:
  Ship it.: [{ask: To which address?}, {say: Shipped.}]
steps:
  - {send: Ship it., outcome: waiting}
  - {answer: To mine., as: stranger, outcome: refused}
  - {answer: Home., reply: Shipped.}
---
version: 1
family: scope
title: A stranger cannot cancel a turn that waits
model:
  Book a table.: [{ask: For how many?}, {say: Booked.}]
steps:
  - {send: Book a table., outcome: waiting}
  - cancel:
    as: stranger
  - {answer: Four., reply: Booked.}
---
version: 1
family: scope
title: A stranger who follows a running turn sees nothing
model:
  Read my results.: {say: "They are ", hold: mid-reply, thenSay: fine.}
steps:
  - {start: Read my results., until: mid-reply}
  - {receive: all, as: stranger}
  - release: mid-reply
  - finish: Read my results.
  - {receive: rest, as: stranger}
  - {shows: [], as: stranger}
---
version: 1
family: scope
title: A stranger who uses the owner's request id does not spoil it
model:
  What is my balance?: {say: 12 euros.}
steps:
  - {send: What is my balance?, requestId: r1}
  - {send: Hello., requestId: r1, as: stranger, outcome: any}
  - {send: What is my balance?, requestId: r1, reply: 12 euros.}
  - modelCalls: {What is my balance?: 1}
