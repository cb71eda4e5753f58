/** An MES, as the tests of every transport see it. Payloads are V2 in OPC UA JSON. */

export type Json = Record<string, unknown>;
export type OrderMethod = 'Store' | 'StoreAndStart' | 'Update';
export type IdMethod = 'Start' | 'Stop' | 'Abort' | 'Pause' | 'Resume' | 'RevokeStart' | 'Cancel' | 'Clear';

export interface JobAnswer {
  status: number;
  /** The `StateNumber`s of the response's state array, top level first. */
  state: number[];
  /** `JobResponseData`, by `ID`. */
  data: Json;
}

/** Bound to one scope. A number is a `ReturnStatus`. */
export interface JobClient {
  send(method: OrderMethod, order: Json): Promise<number>;
  command(method: IdMethod, id: string): Promise<number>;
  byId(id: string): Promise<JobAnswer>;
  /** The ids of the jobs in a top-level state. */
  byState(stateNumber: number): Promise<string[]>;
  close(): Promise<void>;
}
