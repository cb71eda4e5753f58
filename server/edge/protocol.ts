/**
 * What a server and an edge runtime say to each other, over one WebSocket. The runtime dials and the server asks; each
 * answer carries what has changed at the runtime, so the server knows how old its knowledge is at most.
 */
import type { Scalar } from '../../engine/documents/model.ts';
import type { Arming } from '../../engine/edge/index.ts';
import type { CallOutcome, LocalHold, ServiceCall, TagReading } from '../../engine/phase/io.ts';
import type { UnitPlan } from '../../engine/simulation/plan.ts';
import type { Lease } from '../plant/plant-unit.ts';
import type { ProbeAnswer, ProbeRequest } from '../protocol/index.ts';

export const EDGE_PATH = '/edge';
export const EDGE_PROTOCOL = 2;

export interface EdgeHandshake {
  /** A `system` token. Its name is the runtime's. */
  token: string;
  protocol: number;
  /** New with each start of the runtime, and greater than those before. */
  instance: string;
  /** The nodes that it has a link to already. */
  linked: string[];
}

/** The `data` of a refusal: the runtime that has this name's link, which may be the very one that asks. */
export interface Occupied {
  instance: string;
}

/** A node of a cluster sends this unasked, first of all and after each change. */
export const ROSTER_EVENT = 'roster';

export interface Roster {
  node: string;
  members: { id: string; url: string }[];
}

export interface EdgeUnit {
  version: number;
  plan: UnitPlan;
}

/** What one node of a cluster would have the runtime own. */
export interface UnitWishes {
  /** Left out if they are as it last said. */
  units?: EdgeUnit[];
  /** Those that its own runs hold. */
  own: string[];
  /** Those that other runs hold. */
  foreign: string[];
}

/**
 * Goes with all that acts on a unit. A unit's term changes with each local hold, and the server learns the new one only
 * with that hold. So whatever was sent before it, however late it arrives, is refused.
 */
export interface Authority extends Lease {
  terms: [unit: string, term: string][];
  /**
   * In a cluster, for the run's own units. Links keep no order among them, so a run may take a unit from another only
   * if its node has seen that tenancy. What an earlier run sent before the unit passed on cannot have.
   */
  seen?: [unit: string, tenancy: string | null][];
}

export interface ArmOrder {
  /** The same order may come again, and then changes nothing but the epoch and the heartbeat. */
  id: string;
  path: string | null;
  /** Those of the phase's units that this runtime owns. It takes each from whatever was armed on it. */
  units: string[];
  arming: Arming;
  heartbeatMs: number;
}

export interface EdgeUnitState {
  name: string;
  version: number;
  /** Null from the start of a local hold until the server has said that it has joined the record. */
  term: string | null;
  /** Changes whenever another run begins to act on the unit. */
  tenancy: string | null;
  armed: { id: string; run: string; epoch: number; chart: Arming['chart'] } | null;
  /** Its device's. */
  session: string | null;
  problem: string | null;
}

export interface EdgeState {
  units: EdgeUnitState[];
  /** Those that differ from what this connection was last told, in value, quality or reason. */
  readings: [address: string, reading: TagReading][];
  /** Local holds that have ended. Each is told once on each connection, until it has joined the record. */
  holds: { run: string; units: string[]; hold: LocalHold }[];
  /** The ids of those that this connection was told, and that have joined the record since. */
  joined: string[];
}

/** Each request, and its answer. A `refusal` is the reason why nothing was done. */
export interface EdgeRequests {
  /** All its units. One that is armed, or in a local hold, keeps its version until that is over. */
  units: [EdgeUnit[], null];
  /** Takes the place of `units` in a cluster. It counts for as long as the connection lasts. */
  wishes: [UnitWishes, null];
  /** The heartbeat for the orders that it names. Also sent empty, to learn the state. */
  beat: [{ id: string; epoch: number }[], null];
  /** Durable before it is answered, and before any later request for its units is carried out. */
  arm: [{ authority: Authority; order: ArmOrder }, { refusal?: string }];
  disarm: [{ authority: Authority; id: string }, { refusal?: string }];
  /** `armed` is the order that must stand for the write to go out, if it needs one. */
  write: [{ authority: Authority; armed: string | null; address: string; value: Scalar }, { refusal?: string }];
  call: [{ authority: Authority; id: string; call: ServiceCall }, CallOutcome];
  /** No more of that call goes out, except to take back a command. The call's own answer says what came of it. */
  withdraw: [{ id: string; reason: string }, null];
  read: [string[], TagReading[]];
  /** The id of a local hold that the server has stored. */
  joined: [string, null];
  probe: [{ request: ProbeRequest; approved: boolean }, ProbeAnswer];
}

export interface EdgeAnswer<Name extends keyof EdgeRequests> {
  answer: EdgeRequests[Name][1];
  state: EdgeState;
}
