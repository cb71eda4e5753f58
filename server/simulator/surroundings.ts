import type { Logger } from 'pino';
import type { Scalar } from '../../engine/documents/model.ts';
import type { Disk } from './disk.ts';
import type { Faults } from './faults.ts';
import type { Findings } from './findings.ts';
import type { Ledger } from './oracle/ledger.ts';
import type { Timeline } from './timeline.ts';
import type { Workload } from './workload.ts';

/** All that outlives a crash. */
export interface Surroundings {
  timeline: Timeline;
  disk: Disk;
  /** The outputs of real equipment, by address. */
  outputs: Map<string, Scalar>;
  workload: Workload;
  faults: Faults;
  findings: Findings;
  ledger: Ledger;
  log: Logger;
}
