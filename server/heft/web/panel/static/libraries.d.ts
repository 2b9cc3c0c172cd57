// The libraries in vendor/, which the page loads as plain scripts.
declare const htmx: typeof import("htmx.org").default;
declare const io: typeof import("socket.io-client").io;
declare const Idiomorph: typeof import("idiomorph").Idiomorph;
