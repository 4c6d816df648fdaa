// The only page that shows without a key.

import { call, path } from "./api.js";
import { h } from "./dom.js";
import { form } from "./forms.js";
import { field } from "./parts.js";
import * as session from "./session.js";

const REFUSALS = {
  401: "That key isn’t valid.",
  403: "That is a delivery key. The dashboard takes an admin key.",
};

export async function signIn(key) {
  await call(path("calibrations"), { key, query: { limit: 1 } }).catch((refusal) => {
    throw new Error(REFUSALS[refusal.status] ?? refusal.message);
  });
  session.keep(key);
}

export function signInPage() {
  const key = h("input", {
    type: "password",
    autocomplete: "current-password",
    required: true,
    autofocus: true,
  });
  const hint = [
    "The key shown at the service’s first start, or the one in ",
    h("code", "CALIBRANT_ADMIN_KEY"),
    ".",
  ];
  return h(
    "section.card.sign-in",
    h("h1", "Sign in"),
    form(field("Admin key", key, hint), h("button.primary", "Sign in"), () =>
      signIn(key.value.trim()),
    ),
  );
}
