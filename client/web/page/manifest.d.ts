/** A gzipped file of the site. */
export interface Packed {
  url: string;
  size: number;
}

export interface Bundle extends Packed {
  /** Its files' places among the built-in ones. */
  files: number[];
  /** The built-in maps that use it. */
  maps: string[];
  isSound: boolean;
}

/** `packaging/site` writes it. `maps` is the number of built-in maps. */
declare const manifest: { module: Packed; bundles: Bundle[]; maps: number };
export default manifest;
