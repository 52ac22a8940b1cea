// What the verbs of both games share.

/** A record may have other fields too. */
export type Open<Fields> = Fields | (Fields & Record<string, unknown>);

export interface OutputOptions {
  /** Adds `text`, the verdict in words. */
  text?: boolean;
  /** Adds `svg`, a picture of it. */
  svg?: boolean;
  /** For each role, the key or dotted path that holds it; or null, to leave it. */
  map?: Record<string, string | null>;
}

export interface SearchOptions {
  /** The longest to search. What is not decided by then is reported as undecided. */
  seconds?: number;
  /** The most steps to search. */
  budget?: number;
  /** The most MiB for the solver's table; 32 by default. */
  memory?: number;
}

/** What every report has. */
export interface Report {
  /** The record's own. */
  id: string | null;
  /** What was assumed or left unchecked, if anything was. */
  notes?: string[];
  text?: string;
  svg?: string;
}

export type Verb<Input, Options, Fields> = (record: Input, options?: Options) => Promise<Fields>;
