// Draws words of the scripts that the game's own font lacks, in the browser's fonts.

const MEASURING_EM = 100;

export class Fonts {
  #pen = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );

  /** @param {string} word @returns {number} Its width in ems. */
  measure(word) {
    this.#pen.font = `${MEASURING_EM}px sans-serif`;
    return this.#pen.measureText(word).width / MEASURING_EM;
  }

  /**
   * How much of each pixel the word covers, in a rectangle whose origin is on the baseline.
   * @param {string} word
   * @param {number} em
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   */
  paint(word, em, x, y, width, height) {
    const pen = this.#pen;
    Object.assign(pen.canvas, { width, height });
    Object.assign(pen, { font: `${em}px sans-serif`, fillStyle: "white" });
    pen.fillText(word, -x, -y);
    const { data } = pen.getImageData(0, 0, width, height);
    // An emoji's colours become shades.
    const shade = (/** @type {number} */ at) => (Math.max(...data.subarray(at, at + 3)) * data[at + 3]) / 255;
    return Uint8Array.from({ length: width * height }, (_, pixel) => shade(4 * pixel));
  }
}
