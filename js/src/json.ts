import { LinecallError } from "./errors.js";

/** JSON would drop or change these without a word. */
function faithful(_key: string, value: unknown): unknown {
  if (typeof value === "bigint")
    return Number.isSafeInteger(Number(value)) ? Number(value) : `${value}`;
  if (typeof value === "number" && !Number.isFinite(value)) return `${value}`;
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set || ArrayBuffer.isView(value)) return [...(value as Iterable<unknown>)];
  return value;
}

/** A value as the engine takes it. */
export function toJson(value: unknown): string {
  try {
    return JSON.stringify(value, faithful) ?? "null";
  } catch (cause) {
    throw new LinecallError("bad_json", `this cannot be written as JSON: ${cause}`, { cause });
  }
}

/** A caller's options, which may be left out. A game stands for its record. */
export function optionsOf<Options extends object>(options: Options | undefined): Partial<Options> {
  if (options === undefined) return {};
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new LinecallError("bad_field", "the options must be an object");
  }
  return "toJSON" in options && typeof options.toJSON === "function" ? options.toJSON() : options;
}
