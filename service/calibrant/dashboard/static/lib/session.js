// The key. It stays in this tab's session storage and is shared with the other open tabs.

import { createContext, useContext } from "./html.js";
import { store } from "./store.js";

const NAME = "calibrant-key";
const tabs = new BroadcastChannel(NAME);

/** `{key}` while signed in. After that, `{reason}` if the service ended the session. */
export const session = store({ key: sessionStorage.getItem(NAME) });

/** What the service says of the key: its `role`, and the `calibrations` it is limited to. */
export const Account = createContext();

/** False for a viewer, who must be shown no control that changes anything. */
export const useCanEdit = () => useContext(Account).role === "admin";

export function keep(key) {
  sessionStorage.setItem(NAME, key);
  session.set({ key });
}

export function forget(reason) {
  sessionStorage.removeItem(NAME);
  session.set({ reason });
}

export function signOut() {
  tabs.postMessage({ ended: true });
  forget();
}

tabs.onmessage = ({ data }) => {
  const { key } = session.get();
  if (data.ended) forget();
  if (data.wanted && key) tabs.postMessage({ key });
  if (data.key && !key) keep(data.key);
};
if (!session.get().key) tabs.postMessage({ wanted: true });
