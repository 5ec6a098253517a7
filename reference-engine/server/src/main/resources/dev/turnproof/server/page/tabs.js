// What this page's tabs tell each other. A browser opens six connections to a server for all of its tabs, and a stream
// holds one. So only the tab that was used last streams, and the others poll.

const channel = new BroadcastChannel("turnproof");
let permit = new AbortController();
permit.abort();

/** Aborted while another tab has the stream. */
export const streamPermit = () => permit.signal;

export function takeStream() {
  if (permit.signal.aborted) {
    permit = new AbortController();
    channel.postMessage("streaming");
  }
}

export const tellOtherTabs = () => channel.postMessage("changed");

/** @param {() => void} listener */
export function onChangeInOtherTab(listener) {
  channel.addEventListener("message", ({ data }) => data === "changed" && listener());
}

channel.addEventListener("message", ({ data }) => data === "streaming" && permit.abort());
