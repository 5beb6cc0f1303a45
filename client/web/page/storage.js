// Text that the browser keeps. It may refuse, and then nothing outlasts the page.

/** @param {"localStorage" | "sessionStorage"} area @param {string} name */
export function recall(area, name) {
  try {
    return window[area].getItem(`cub3d-${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 * @param {string} text
 * @returns {boolean} Whether it was kept.
 */
export function remember(area, name, text) {
  try {
    window[area].setItem(`cub3d-${name}`, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} name */
export function forget(name) {
  try {
    localStorage.removeItem(`cub3d-${name}`);
  } catch {
    // Then it was never kept.
  }
}

/** The names of what is kept for good. */
export function remembered() {
  try {
    return Object.keys(localStorage).flatMap((key) => key.match(/^cub3d-(.*)/)?.[1] ?? []);
  } catch {
    return [];
  }
}
