# yaml-language-server: $schema=story.schema.json
version: 1
family: history
title: A second turn in the same session sees what the first one saved
model:
  My name is Ada.: {say: "Hello, Ada."}
  What is my name?: {say: Ada.}
steps:
  - send: My name is Ada.
  - send: What is my name?
    reply: Ada.
  - modelSaw:
      What is my name?:
        - user: My name is Ada.
        - assistant: Hello, Ada.
        - user: What is my name?
---
version: 1
family: history
title: A reply that arrives in pieces is stored as one message
model:
  Count to three.: {say: ["One, ", "two, ", three.]}
steps:
  - send: Count to three.
  - history:
      - user: Count to three.
      - assistant: One, two, three.
---
version: 1
family: history
title: Saying the same thing twice makes two turns
model:
  Yes.: {say: Noted.}
steps:
  - send: Yes.
  - send: Yes.
  - history:
      - user: Yes.
      - assistant: Noted.
      - user: Yes.
      - assistant: Noted.
---
version: 1
family: history
title: A person switches between two conversations
model:
  Plan a trip.: {say: Where to?}
  Fix my build.: {say: Which error?}
steps:
  - {send: Plan a trip., in: travel}
  - {send: Fix my build., in: work}
  - {send: Lisbon., in: travel}
  - modelSaw:
      Lisbon.:
        - user: Plan a trip.
        - assistant: Where to?
        - user: Lisbon.
---
version: 1
family: history
title: What the model says before a tool call stays before it
model:
  Will it rain?:
    - {say: Let me check., lookup: forecast}
    - {say: It will.}
steps:
  - send: Will it rain?
    reply: It will.
  - modelSaw:
      Will it rain?:
        - user: Will it rain?
        - assistant: Let me check.
        - call: lookup forecast
        - result: "found: forecast"
---
version: 1
family: history
title: The second lookup of a turn builds on the first
model:
  Where is my parcel?:
    - lookup: order
    - lookup: courier
    - say: In Porto.
steps:
  - send: Where is my parcel?
  - modelSaw:
      Where is my parcel?:
        - user: Where is my parcel?
        - call: lookup order
        - result: "found: order"
        - call: lookup courier
        - result: "found: courier"
---
version: 1
family: history
title: The same lookup in a later turn runs again
model:
  What is the price?: [{lookup: price}, {say: Ten.}]
  And now?: [{lookup: price}, {say: Twelve.}]
steps:
  - send: What is the price?
  - send: And now?
  - toolRuns: {price: 2}
---
version: 1
family: history
title: Text that looks like a number or a keyword stays text
model:
  "007": {say: "null"}
  "true": {say: "1.10"}
steps:
  - send: "007"
  - send: "true"
  - history:
      - user: "007"
      - assistant: "null"
      - user: "true"
      - assistant: "1.10"
---
version: 1
family: history
title: Deleting one conversation leaves the other whole
model:
  Keep this.: {say: Kept.}
steps:
  - {send: Keep this., in: kept}
  - {send: Forget this., in: dropped}
  - delete:
    in: dropped
  - {history: [], in: dropped}
  - in: kept
    history:
      - user: Keep this.
      - assistant: Kept.
