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
