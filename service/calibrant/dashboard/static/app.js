// Shows the page that the address names, or the sign-in form.

import { parse } from "./links.js";
import { trouble } from "./messages.js";
import { calibrationPage } from "./page-calibration.js";
import { createPage } from "./page-create.js";
import { itemPage } from "./page-item.js";
import { overviewPage } from "./page-overview.js";
import { signIn, signInPage } from "./page-sign-in.js";
import * as session from "./session.js";

const main = document.querySelector("main");
let visit = new AbortController();
let shownPage;

function pageFor(place) {
  if (!session.key()) return signInPage;
  if (place.item) return itemPage;
  if (place.calibration) return calibrationPage;
  return place.create ? createPage : overviewPage;
}

async function show() {
  const offered = new URLSearchParams(location.hash.slice(1)).get("key");
  if (offered) {
    history.replaceState(null, "", "#/");
    // A link with a bad key leaves the present session alone.
    await signIn(offered).catch(() => {});
  }
  const place = parse(location.hash);
  visit.abort();
  visit = new AbortController();
  trouble("");
  for (const dialog of document.querySelectorAll("dialog")) dialog.remove();
  document.getElementById("account").hidden = !session.key();
  const names = session.key() ? [place.item, place.calibration] : [];
  document.title = [...names.filter(Boolean), "Calibrant"].join(" · ");
  main.replaceChildren(pageFor(place)(place, visit.signal));

  // Another tab of the same calibration is not another page.
  const page = JSON.stringify([!session.key(), place.create, place.calibration, place.item]);
  const moved = page !== shownPage;
  shownPage = page;
  if (moved) scrollTo(0, 0);
  const start = moved ? "[autofocus]" : "[aria-current]";
  (main.querySelector(start) ?? main.querySelector("h1")).focus({ preventScroll: true });
}

document.getElementById("sign-out").onclick = session.end;
addEventListener("hashchange", show);
session.watch(show);
show();
