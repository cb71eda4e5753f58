import type { Scalar, SimulatedService, UnitConnection, UnitService } from '../documents/model.ts';
import type { Equipment, TagBinding } from '../phase/plan.ts';
import type { Program } from '../st/index.ts';

/** A `Unit` compiled. Plain JSON. */
export interface UnitPlan {
  name: string;
  simulated: boolean;
  /** Its own tags, each once, with `module.TAG` as the path. A `TIME` is in seconds. */
  tags: (TagBinding & { initial: Scalar; nodeId?: string })[];
  /** Every path that means one of its own tags: by module or by role, with or without the default tag. */
  paths: TagBinding[];
  /** `modelST` is routine 0, and `SCAN_SECONDS` is variable slot 0. */
  model: Program | null;
  /** Each key is `unit/service`. */
  services: (SimulatedService & { key: string })[];
  /** Those that the unit itself offers. Like a tag's, their node ids are filled in from the connection's namespace. */
  offers: UnitService[];
  connection: UnitConnection | null;
  safeState: Equipment['safeState'];
}
