/** Bad input, an illegal move, a file that did not load, or a search that was cancelled. */
export class LinecallError extends Error {
  override readonly name = "LinecallError";

  /** The cause in a word, such as `bad_move` or `column_full`. */
  readonly code: string;

  /** The legal moves, where `dominoes.solve` has no value to give. */
  declare readonly legal?: { tile: [number, number] | null; on: number | null }[];

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The engine throws its errors as JSON, which can also cross from a worker. */
export function revived(thrown: unknown): unknown {
  if (typeof thrown !== "string") return thrown;
  const [code, message, legal] = JSON.parse(thrown);
  return Object.assign(new LinecallError(code, message), legal && { legal: JSON.parse(legal) });
}
