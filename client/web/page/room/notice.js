// One line of news, or of failure, over the foot of the page.

import { element } from "../dom.js";
import { onClick } from "./dom.js";

const NEWS_MS = 6000;

const notice = element("#notice", HTMLElement);
let timer = 0;

export function dismiss() {
  notice.hidden = true;
}

/** A string is news, which fades. Anything else is a failure, which stays. @param {unknown} what */
export function tell(what) {
  const text = what instanceof Error ? what.message : String(what);
  const isNews = typeof what === "string";
  notice.hidden = false;
  notice.classList.toggle("error", !isNews);
  element("#notice-text", HTMLElement).textContent = /[.?]$/.test(text) ? text : `${text}.`;
  clearTimeout(timer);
  if (isNews) timer = window.setTimeout(dismiss, NEWS_MS);
}

onClick("close-notice", dismiss);
