// The frame of every page, and which page the address names.

import { DialogHost } from "./components/dialog.js";
import { Notice, Trouble } from "./components/notice.js";
import { Loading } from "./components/parts.js";
import { guardDoubleClicks, guardFocus } from "./lib/guards.js";
import { html, render, useLayoutEffect } from "./lib/html.js";
import { links, place } from "./lib/links.js";
import { useOnce } from "./lib/live.js";
import { Account, session, signOut } from "./lib/session.js";
import { BankItemPage } from "./pages/bank-item/page.js";
import { CalibrationPage } from "./pages/calibration/page.js";
import { CreatePage } from "./pages/create.js";
import { ItemPage } from "./pages/item/page.js";
import { OverviewPage } from "./pages/overview.js";
import { SignInPage, loadAccount, signInByLink } from "./pages/sign-in.js";

function App() {
  const { key, reason } = session.use();
  return html`
    <header class="top">
      <a class="brand" href=${links.overview}><img src="dashboard/icon.svg" alt="" />Calibrant</a>
      ${
        key &&
        html`<nav id="account" aria-label="Account">
          <a href="docs" target="_blank">API</a>
          <button class="plain" type="button" onClick=${signOut}>Sign out</button>
        </nav>`
      }
    </header>
    <${Trouble} />
    ${
      key ? html`<${SignedIn} key=${key} />` : html`<${Page}><${SignInPage} reason=${reason} /><//>`
    }
  `;
}

function SignedIn() {
  const account = useOnce(() => loadAccount(), []);
  const here = place.use();
  if (!account) return html`<main><${Loading} /></main>`;
  // Another tab of the same calibration is not another page.
  const page = JSON.stringify([here.create, here.calibration, here.item]);
  return html`
    <${Account.Provider} value=${account}>
      <${Notice} />
      <${Page} key=${page} names=${[here.item, here.calibration]}>
        <${pageFor(here, account)} place=${here} />
      <//>
      <${DialogHost} />
    <//>
  `;
}

function pageFor({ calibration, item, tab, create }, { role }) {
  if (calibration && item) return tab === "bank" ? BankItemPage : ItemPage;
  if (calibration) return CalibrationPage;
  return create && role === "admin" ? CreatePage : OverviewPage;
}

/** Starts a page at its top, and the keyboard at its title or its first field. */
function Page({ names = [], children }) {
  useLayoutEffect(() => {
    document.title = [...names.filter(Boolean), "Calibrant"].join(" · ");
    scrollTo(0, 0);
    const start = document.querySelector("main [autofocus]") ?? document.querySelector("h1");
    start?.focus({ preventScroll: true });
  }, []);
  return html`<main>${children}</main>`;
}

history.scrollRestoration = "manual"; // a page is still empty when the browser would restore it
guardDoubleClicks();
guardFocus();
place.watch(signInByLink);
await signInByLink();
render(html`<${App} />`, document.getElementById("app"));
