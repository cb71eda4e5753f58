import type { Scalar } from '../../engine/documents/model.ts';
import type { CallOutcome, ServiceCall, TagReading } from '../../engine/phase/io.ts';

/**
 * Asked just before anything leaves for the equipment. It gives the reason why it no longer may, if there is one.
 * A call that its run has given up may still `take-back` what it left standing; one that is fenced off may not.
 */
export type Objection = (purpose?: 'take-back') => string | undefined;

/**
 * One real unit's I/O. It connects by itself, and again after every loss. None of its promises rejects, and each
 * settles in bounded time.
 */
export interface Device {
  /** New with each connection, and null while there is none. */
  readonly session: string | null;
  /** Why there is none. */
  readonly problem: string | null;
  /** The last known value. One that is stale, or of bad or uncertain quality, is not good. */
  read(address: string): TagReading;
  /** Asks the equipment, after the writes that came before. */
  readBack(addresses: readonly string[]): Promise<TagReading[]>;
  /**
   * Writes land in the order of asking, and none waits for a connection. Gives the reason if it fails. When it has
   * succeeded, `read` already shows it.
   */
  write(address: string, value: Scalar, objection: Objection): Promise<string | undefined>;
  /** A method, or an MTP handshake. It follows the writes that came before, and holds up none that come after. */
  call(call: ServiceCall, objection: Objection): Promise<CallOutcome>;
  close(): Promise<void>;
}
