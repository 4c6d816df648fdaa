// The only page that shows without a key.

import { Input } from "../components/fields.js";
import { Form } from "../components/form.js";
import { call, path } from "../lib/api.js";
import { html } from "../lib/html.js";
import { links, place, replacePlace } from "../lib/links.js";
import { keep } from "../lib/session.js";

export const loadAccount = (key) => call(path("me"), { key });

async function signIn({ key }) {
  const { role } = await loadAccount(key).catch((refusal) => {
    const isUnknown = refusal.status === 401 && !refusal.message.startsWith("This key was revoked");
    throw isUnknown ? new Error("That key isn’t valid.") : refusal;
  });
  if (role === "delivery") {
    throw new Error("That is a delivery key. The dashboard takes an admin or a viewer key.");
  }
  keep(key);
}

/** Take up any key in the address. A bad one leaves the present session alone. */
export async function signInByLink() {
  const { key } = place.get();
  if (!key) return;
  replacePlace(links.overview);
  await signIn({ key }).catch(() => {});
}

export function SignInPage({ reason }) {
  const hint = [
    "The first admin key is shown at the service’s first start, or set in ",
    html`<code>CALIBRANT_ADMIN_KEY</code>.`,
  ];
  return html`
    <section class="card sign-in">
      <h1>Sign in</h1>
      ${reason && html`<p class="caution">${`You were signed out. ${reason}`}</p>`}
      <${Form} submit=${signIn} buttons=${html`<button class="primary">Sign in</button>`}>
        <${Input}
          name="key"
          label="Admin key or viewer key"
          hint=${hint}
          type="password"
          autocomplete="current-password"
          required
          autofocus
        />
      <//>
    </section>
  `;
}
