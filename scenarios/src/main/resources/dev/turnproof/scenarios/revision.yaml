# yaml-language-server: $schema=story.schema.json
version: 1
family: revision
title: A second writer cannot overwrite the turn that is running
model:
  Write a poem.: {say: "Roses ", hold: mid-reply, thenSay: are red.}
steps:
  - {start: Write a poem., until: mid-reply}
  - {start: Write a haiku., via: second}
  - release: mid-reply
  - {finish: Write a poem., outcome: any}
  - {finish: Write a haiku., outcome: any}
  - send: Thanks.
---
version: 1
family: revision
title: A slow turn in one session does not hold up another session
model:
  Think hard.: {say: "Hmm. ", hold: thinking, thenSay: Done.}
steps:
  - {start: Think hard., in: slow, until: thinking}
  - {send: Quick one., in: fast}
  - release: thinking
  - finish: Think hard.
---
version: 1
family: revision
title: A client that lost the response sends its request again
model:
  Order a pizza.: [{lookup: pizza}, {say: Ordered.}]
steps:
  - {send: Order a pizza., requestId: r1}
  - {send: Order a pizza., requestId: r1, reply: Ordered.}
  - toolRuns: {pizza: 1}
---
version: 1
family: revision
title: A retry that arrives after later turns still gets its own reply
model:
  First.: {say: One.}
  Second.: {say: Two.}
steps:
  - {send: First., requestId: r1}
  - {send: Second., requestId: r2}
  - {send: First., requestId: r1, reply: One.}
  - modelCalls: {First.: 1}
---
version: 1
family: revision
title: A retry that lands on another instance is the same turn
model:
  Order a taxi.: {say: On its way.}
steps:
  - {send: Order a taxi., requestId: r1}
  - {send: Order a taxi., requestId: r1, via: second, reply: On its way.}
  - modelCalls: {Order a taxi.: 1}
---
version: 1
family: revision
title: A request id cannot be used for another prompt
steps:
  - {send: Pay 10., requestId: r1}
  - {send: Pay 1000., requestId: r1, outcome: any}
  - modelCalls: {Pay 1000.: 0}
---
version: 1
family: revision
title: A person clicks approve in two browser tabs
model:
  Pay the rent.: [{transfer: rent}, {say: Paid.}]
steps:
  - {send: Pay the rent., outcome: waiting}
  - approve:
    via: second
    reply: Paid.
  - approve:
    outcome: any
  - toolRuns: {rent: 1}
---
version: 1
family: revision
title: A session that one instance deletes is gone for the other
steps:
  - send: Remember me.
  - delete:
    via: second
  - history: []
