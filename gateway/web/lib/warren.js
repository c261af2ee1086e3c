// A client for Warren servers. warren.d.ts describes it, and docs/client-library.md is the manual.
export { Client } from './client.js';
export { Disconnected, Refusal } from './errors.js';
export { State } from './state.js';
