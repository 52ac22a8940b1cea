export * as connect from "./connect.js";
export * as dominoes from "./dominoes.js";
export { ready } from "./engine.js";
export { LinecallError } from "./errors.js";
export { Searcher } from "./searcher.js";
