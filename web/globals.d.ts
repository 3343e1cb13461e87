// What only some browsers have, and TypeScript's own declarations leave out.

interface Navigator {
  keyboard?: {
    lock(codes: string[]): Promise<void>;
    getLayoutMap(): Promise<Map<string, string>>;
  };
}
