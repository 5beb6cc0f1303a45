// Says why the game cannot go on, and offers the ways on.

import { element } from "./dom.js";
import { StalePage } from "./download.js";

const dialog = element("#trouble", HTMLDialogElement);
const password = element("#password", HTMLInputElement);
// With no choice made, there would be nothing to go back to.
dialog.addEventListener("cancel", (event) => event.preventDefault());

/** A reason is written to follow a colon, and here it stands alone. @param {string} reason */
export function sentence(reason) {
  return `${reason.charAt(0).toUpperCase()}${reason.slice(1).replace(/\.?\s*$/, ".")}`;
}

/**
 * @param {{ headline: string, cause: string, again: string, asksPassword?: boolean, canPlayAlone?: boolean }} trouble
 * @returns {Promise<boolean>} Whether the player chose to play alone.
 */
function ask({ headline, cause, again, asksPassword = false, canPlayAlone = true }) {
  element("#headline", HTMLElement).textContent = headline;
  element("#cause", HTMLElement).textContent = cause;
  element("[value=again]", HTMLElement).textContent = again;
  element("[value=alone]", HTMLElement).hidden = !canPlayAlone;
  element("#asking", HTMLElement).hidden = !asksPassword;
  Object.assign(password, { value: "", required: asksPassword });
  document.exitPointerLock?.();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue !== "again"), { once: true });
  });
}

/**
 * For a server that did not let us in. Refusals are told apart by the server's words.
 * @param {string} reason
 * @param {string} given The password that was tried.
 * @returns {Promise<string | undefined>} The password to try again with, or none to play alone.
 */
export async function askAfterRefusal(reason, given) {
  const cause = sentence(reason);
  if (reason.includes("wrong password")) {
    const asked = { headline: "This game has a password", again: "Join", asksPassword: true };
    return (await ask({ ...asked, cause: given ? cause : "Ask the host for it." })) ? undefined : password.value;
  }
  if (reason.startsWith("version mismatch")) {
    const advice = `${cause} Reloading fetches the newest game that this site has.`;
    if (await ask({ headline: "Cannot join", cause: advice, again: "Reload" })) return undefined;
    location.reload();
    return new Promise(() => undefined);
  }
  return (await ask({ headline: "Cannot join", cause, again: "Try again" })) ? undefined : given;
}

/** For a fault that only a reload can mend. @param {unknown} error */
export async function askToReload(error) {
  console.error(error);
  const detail = sentence(error instanceof Error ? error.message : String(error));
  let [headline, cause] = ["The game has stopped", detail];
  if (error instanceof StalePage) {
    [headline, cause] = ["The game has been updated", "This page was kept from before that."];
  } else if (error instanceof WebAssembly.CompileError) {
    [headline, cause] = ["This browser is too old", "The game needs WebAssembly with SIMD."];
  }
  await ask({ headline, cause, again: "Reload", canPlayAlone: false });
  location.reload();
}
