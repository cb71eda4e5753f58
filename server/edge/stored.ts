/** What the runtime keeps across a restart, by kind. All of it is plain JSON. */
import type { LocalHoldState } from '../../engine/edge/index.ts';
import type { LocalHold } from '../../engine/phase/io.ts';
import type { Lease } from '../plant/plant-unit.ts';
import type { ArmOrder, EdgeUnit } from './protocol.ts';

/** Who may act on a unit. */
export interface Fence {
  /** Null from the start of a local hold until that has joined the record. */
  term: string | null;
  lease: Lease | null;
  /** New whenever the lease goes to another run. */
  tenancy?: string;
}

export interface StandingOrder extends ArmOrder {
  run: string;
}

export interface StoredHold extends Omit<LocalHold, 'endedAt'> {
  run: string;
  units: string[];
  endedAt: string | null;
}

export interface Stored {
  unit: EdgeUnit;
  fence: Fence;
  order: StandingOrder;
  /** A local hold that the server has not stored yet. */
  hold: StoredHold;
  /** The engine's state, while that hold runs. */
  progress: LocalHoldState;
  /** Kept for the log alone. */
  joined: StoredHold;
  /** Those of a cluster's nodes, and the ones that led to them. */
  addresses: { given: string[]; learnt: string[] };
}
