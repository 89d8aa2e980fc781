// The server's content, rules and agents.
import { ask } from "./api.js";

/** @type {Api["About"]} */
export const about = await ask("GET", "/about");
