// The types that the page's scripts share. `npm run check` writes build/api.d.ts from the server's own schema.
type Api = import("../../../../build/api").components["schemas"];

/** [column, row] */
type Hex = number[];
// biome-ignore lint/suspicious/noExplicitAny: its shape is the server's business
type Json = any;
/** Fills a screen. `detail` is the rest of its address, and `signal` says when the user has left. */
type Mount = (root: HTMLElement, detail: string, signal: AbortSignal) => Promise<void>;
type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: Json) => unknown)>;
