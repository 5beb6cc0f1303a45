/** The Keyboard API, which only Chromium has. */
interface Navigator {
  keyboard?: {
    lock(codes: string[]): Promise<void>;
    getLayoutMap(): Promise<Map<string, string>>;
  };
}
