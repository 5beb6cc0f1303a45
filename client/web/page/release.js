// The browser starts the page that it has kept without asking the site, which may have a newer one.

/** The folder of this release's scripts, as its page names it. */
const FOLDER = new URL(".", import.meta.url).pathname.split("/").slice(-3).join("/");

/** Asking also renews what is kept. A page that has just been fetched is not doubted, so no reload
 * leads to another. */
export async function reloadIfReplaced() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival.type === "reload" || arrival.transferSize > 0) return;
  const current = await fetch(location.href, { cache: "no-cache" });
  if (current.ok && !(await current.text()).includes(FOLDER)) location.reload();
}
