/** A gzipped file of the site. */
export interface Packed {
  url: string;
  /** In bytes, once it is unpacked. */
  size: number;
}

export interface Bundle extends Packed {
  /** Its files' places among the built-in ones. */
  files: number[];
  /** The built-in maps that use it. */
  maps: string[];
  /** Every built-in map uses it. */
  isCommon: boolean;
  isSound: boolean;
}

/**
 * `packaging/site` writes it. `palette` holds a square
 * of RGBA for each of the kit's names that has a picture.
 */
declare const manifest: { module: Packed; bundles: Bundle[]; palette: Packed };
export default manifest;
