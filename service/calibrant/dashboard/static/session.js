// The admin key. It stays in this tab's session storage and is shared with the other open tabs.

const NAME = "calibrant-key";
const tabs = new BroadcastChannel(NAME);
let changed = () => {};

export const key = () => sessionStorage.getItem(NAME);

export function keep(value) {
  if (value === key()) return;
  if (value) sessionStorage.setItem(NAME, value);
  else sessionStorage.removeItem(NAME);
  changed();
}

export function end() {
  tabs.postMessage({ ended: true });
  keep(null);
}

export function watch(listener) {
  changed = listener;
  tabs.onmessage = ({ data }) => {
    if (data.ended) keep(null);
    if (data.wanted && key()) tabs.postMessage({ key: key() });
    if (data.key && !key()) keep(data.key);
  };
  if (!key()) tabs.postMessage({ wanted: true });
}
