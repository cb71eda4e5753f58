/** What the main thread and the thread with node-opcua say to each other. */
import type { Scalar, UnitConnection } from '../../../engine/documents/model.ts';
import type { SendBy } from './send-by.ts';

/** A node, or what is found from it by following the browse names in `below`. */
export interface Point {
  nodeId: string;
  below?: string[];
}

/** `type` names a built-in type, such as `Float`. An array's ends in `[]`. Only scalars have a `value`. */
export interface UaValue {
  type: string;
  value?: Scalar | bigint;
}

export type Sample = UaValue | Setback;

/** `type` is a built-in type, or `Variant` where the server leaves it open. */
export interface Argument {
  name: string;
  type: string;
  duration: boolean;
}

export interface Signature {
  inputs: Argument[];
  outputs: Argument[];
}

export interface FoundNode {
  nodeId: string;
  name: string;
  kind: 'object' | 'variable' | 'method';
  variable?: { type: string; duration: boolean; writable: boolean };
  sample?: Sample;
}

export interface Dialling {
  dataFolder: string;
  connection: UnitConnection;
  password?: string;
}

export type Dialled =
  | { ok: true; server: string; security: string }
  | { ok: false; problem: string; certificate?: string; signInRefused?: boolean };

/** With `unknown`, the request may have been carried out. With `missing`, there is no such node. */
export interface Setback {
  problem: string;
  unknown?: boolean;
  missing?: boolean;
}

/** What one session does. A method rejects only when the connection is no longer of use. */
export interface SessionRequests {
  /** Learns the server's namespaces and limits. It comes first. */
  survey(): Promise<void>;
  read(points: Point[]): Promise<Sample[]>;
  /** Subscribes, so that `changed` is called. */
  watch(points: Point[]): Promise<void>;
  typeOf(point: Point): Promise<{ type: string } | Setback>;
  write(point: Point, value: UaValue, sendBy?: SendBy): Promise<Setback | undefined>;
  signatureOf(methodId: string): Promise<Signature | Setback>;
  call(
    objectId: string,
    methodId: string,
    args: UaValue[],
    timeoutMs: number,
    sendBy?: SendBy,
  ): Promise<UaValue[] | Setback>;
  browse(nodeId: string): Promise<{ children: FoundNode[]; more: boolean } | Setback>;
  describe(nodeIds: string[]): Promise<FoundNode[]>;
}

/** `link` is a number that the main thread gives each attempt to connect. */
export interface ClientThread {
  dial(link: number, dialling: Dialling): Promise<Dialled>;
  request(link: number, name: keyof SessionRequests, args: unknown[]): Promise<unknown>;
  /** Without `politely`, the server is not asked anything more. */
  hangUp(link: number, politely: boolean): Promise<void>;
  exit(): void;
}

export interface LinkEvents {
  /** `indexes` count in the points that are watched. */
  changed(link: number, indexes: number[]): void;
  lost(link: number, problem: string): void;
}
